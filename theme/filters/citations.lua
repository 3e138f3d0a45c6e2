-- Citations in print. Typst's own list can stand only at the end and has another style than the site's,
-- so pandoc sets them here: in the `#refs` div, wherever that is.

local engine = require("engine")

local M = {}

--- The content with pandoc's word for each of these terms replaced by the language's own.
local function reworded(content, ...)
  for _, term in ipairs({ ... }) do
    local theirs = "^" .. engine.say("cite.pandocs-" .. term):gsub("%p", "%%%0") .. "(%p*)$"
    content = content:walk({
      Str = function(word)
        local after = word.text:match(theirs)
        return after and pandoc.Str(engine.say("cite." .. term) .. after)
      end,
    })
  end
  return content
end

function M.set(doc)
  if not (doc.meta.bibliography or doc.meta.references) then
    return doc
  end
  local known, kept = {}, pandoc.List()
  for _, work in ipairs(pandoc.utils.references(doc)) do
    known[work.id] = true
  end
  -- Cross-references are citations too at this stage, and are left for Quarto.
  doc.blocks = doc.blocks:walk({
    Cite = function(cite)
      if not cite.citations:find_if(function(citation) return known[citation.id] end) then
        kept:insert(cite)
        return pandoc.Span({}, { kept = tostring(#kept) })
      end
    end,
  })
  doc = pandoc.utils.citeproc(doc)
  doc.meta.bibliography, doc.meta.references, doc.meta.nocite = nil, nil, nil
  doc.blocks = doc.blocks:walk({
    Cite = function(cite) return reworded(cite.content, "and", "others") end,
    Div = function(div)
      if div.identifier == "refs" then
        return reworded(div.content, "and")
      end
    end,
  }):walk({ Span = function(span) return kept[tonumber(span.attributes.kept)] end })
  return doc
end

return M

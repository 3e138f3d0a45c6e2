-- Takes out what this edition's readers may not see. It runs first, so nothing later can leak it.

local engine = require("engine")

local M = {}

-- Pandoc would copy an author's comment into the page's source. Quarto's own comments mark its chapters.
local function without_comment(raw)
  if raw.text:match("^%s*<!%-%-.*%-%->%s*$") and not raw.text:match("quarto%-file%-metadata") then
    return {}
  end
end

function M.filter(options)
  local hidden = engine.hidden[options.document]
  local answers = not hidden.answer

  local function is_hidden(element)
    return element.classes:find_if(function(class) return hidden[class] end)
  end

  return {
    Div = function(div)
      if div.classes:includes("answer-key") and not answers then
        return pandoc.Para(engine.say("withheld"))
      end
      return is_hidden(div) and {} or nil
    end,
    Span = function(span)
      if span.classes:includes("blank") then
        -- A blank has the same width in every edition, so that their pages break alike.
        local needed = math.ceil(utf8.len(pandoc.utils.stringify(span)) * 0.7 / 4) * 4
        span.attributes.size = tostring(math.max(tonumber(span.attributes.size) or 8, needed))
        span.content = answers and span.content or {}
        return span
      end
      return is_hidden(span) and {} or nil
    end,
    RawBlock = without_comment,
    RawInline = without_comment,
  }
end

return M

-- The site's markup. theme/js/ adds the inputs, and theme/scss/ the look.

local engine = require("engine")

local M = {}

local PASSED_ON = { "choices", "of", "level", "kind", "needs", "lines" }

local function html(text) return pandoc.RawBlock("html", text) end

local function titled(title, class) return pandoc.Div(pandoc.Para(title), { class = class }) end

-- At the foot of the page, an answer's note would be in plain view.
local function in_place(note)
  return pandoc.Inlines({ pandoc.Space(), "(" }) .. pandoc.utils.blocks_to_inlines(note.content) .. pandoc.Inlines(")")
end

function M.block(block)
  local attributes = {}
  for _, name in ipairs(PASSED_ON) do
    if block.attributes[name] then
      table.insert(attributes, { "data-" .. name, block.attributes[name] })
    end
  end
  local content = pandoc.Blocks(titled(block.title, "block-title")) .. block.body
  if #block.answer > 0 then
    -- A template is neither shown, nor read aloud, nor indexed for search.
    content:extend({ html('<template class="answer">') }):extend(block.answer:walk({ Note = in_place })):extend({ html("</template>") })
  end
  return pandoc.Div(content, pandoc.Attr(block.id, { "block", block.kind }, attributes))
end

function M.solved(block)
  local content = pandoc.Blocks(titled(block.title, "block-title")) .. block.body
  if #block.answer > 0 then
    content:insert(pandoc.Div(block.answer, { class = "model-answer" }))
  end
  return pandoc.Div(content, { class = "block solved" })
end

function M.blank(size)
  return pandoc.RawInline("html", string.format('<span class="blank" data-size="%d"></span>', size))
end

function M.div(div)
  div.attributes.sheet = nil
  return div
end

function M.span(span) return span end

function M.image() end

function M.formula(math) return { math } end

function M.numbered_formula(para) return para end

function M.document(body, options)
  if options.draft then
    body:insert(1, titled(engine.say("draft"), "draft-stamp"))
  end
  return body
end

return M

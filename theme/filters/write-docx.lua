-- For Word. Paragraphs get named styles, which outputs/word_styles.py defines.

local M = {}

local PAGE_BREAK = '<w:p><w:pPr><w:pStyle w:val="PageBreak"/></w:pPr></w:p>'
local RULED_LINE = '<w:p><w:pPr><w:pStyle w:val="AnswerLine"/></w:pPr></w:p>'

local RUNS_IN = { task = "Task", recall = "Task", principle = "Task", sentence = "Sentence", checkpoint = "Checkpoint" }
local TITLE_STYLES = { mission = "Mission Title", objectives = "Box Title", predict = "Box Title", exercise = "Box Title" }

local function styled(style, blocks) return pandoc.Div(blocks, { ["custom-style"] = style }) end

--- The title as the first words of the first paragraph, if the block opens with one.
local function run_in(block)
  local first = block.body[1]
  if RUNS_IN[block.kind] and first and first.t == "Para" then
    local title = pandoc.Inlines(block.kind == "checkpoint" and "□ " or {}) .. block.title
    local opening = pandoc.Inlines({ pandoc.Span(title, { ["custom-style"] = "Run-in Title" }), pandoc.Str("\u{3000}") })
    block.body[1] = styled(RUNS_IN[block.kind], pandoc.Para(opening .. first.content))
    return block.body
  end
end

function M.block(block)
  local title = styled(TITLE_STYLES[block.kind] or "Block Title", pandoc.Para(block.title))
  local content = run_in(block) or pandoc.Blocks(title) .. block.body
  if #block.choices > 0 then
    local line = pandoc.Inlines({})
    for _, choice in ipairs(block.choices) do
      line:extend({ pandoc.Str("□ ") }):extend(choice):extend({ pandoc.Str("\u{3000}\u{3000}") })
    end
    content:insert(styled("Choices", pandoc.Para(line)))
  end
  for _ = 1, block.lines do
    content:insert(pandoc.RawBlock("openxml", RULED_LINE))
  end
  return content
end

function M.solved(block)
  return pandoc.Blocks(styled("Block Title", pandoc.Para(block.title))) .. block.body .. block.answer
end

function M.blank(size, _, kind)
  return kind == "scorecard" and { pandoc.LineBreak(), pandoc.LineBreak(), pandoc.LineBreak() } or pandoc.Str(string.rep("_", size * 2))
end

function M.div(div)
  if div.classes:includes("sheet-page") and div.attributes.page ~= "1" then
    return { pandoc.RawBlock("openxml", PAGE_BREAK), div }
  end
end

function M.span(span)
  if span.classes:includes("failed") then
    return pandoc.Span(span.content, { class = "mark" })
  end
  -- These styles look like plain text, until an editor gives them a colour to see what must not be retyped.
  span.attributes["custom-style"] = span.attributes.key and "Value" or span.attributes.claim and "Claim" or span.attributes["custom-style"]
  return span
end

function M.image(image)
  image.src = image.src:gsub("^/figures/(.*)%.svg$", "/.lessonbook/%1.png")
  return image
end

function M.formula(math) return { math } end

function M.numbered_formula(para) return para end

function M.document(body)
  return body:walk({
    -- Quarto drops a figure's alt text on the way to Word, but keeps its title. outputs/word.py moves it back.
    Image = function(image)
      image.title = image.attributes["fig-alt"] or image.title
      return image
    end,
  })
end

return M

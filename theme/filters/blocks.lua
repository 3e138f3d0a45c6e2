-- The boxes: predictions, questions, missions and the rest. Each is taken apart here
-- into its title, body and answers, and put together again by the format's writer.

local engine = require("engine")

local M = {}

local ROOM_FOR_A_PENCIL = 7 -- times the width of a blank in code

local function inlines_of(markdown)
  return pandoc.utils.blocks_to_inlines(pandoc.read(markdown, "markdown-subscript").blocks)
end

local function title_of(div, kind)
  local typed = div.attributes.title
  return typed and inlines_of(typed) or pandoc.Inlines(engine.words["level." .. (div.attributes.level or "")] or engine.say("block." .. kind))
end

--- The blocks without their divs of `class`, and what those divs held.
local function take(blocks, class)
  local taken = pandoc.Blocks({})
  local rest = blocks:walk({
    Div = function(div)
      if div.classes:includes(class) then
        taken:extend(div.content)
        return {}
      end
    end,
  })
  return rest, taken
end

--- The blocks with each blank drawn by `draw`, and whether any had its answer.
local function with_blanks(blocks, draw)
  local answered = false
  return blocks:walk({
    Span = function(span)
      if span.classes:includes("blank") then
        answered = answered or #span.content > 0
        return draw(span)
      end
    end,
  }), answered
end

local function filled(span) return pandoc.Underline(pandoc.Strong(span.content)) end

local function parts(div, kind)
  local block = { kind = kind, id = div.identifier, title = title_of(div, kind), attributes = div.attributes }
  block.body, block.answer = take(div.content, "answer")
  block.body, block.short = take(block.body, "short")
  block.body, block.rubric = take(block.body, "rubric")
  block.lines = tonumber(div.attributes.lines) or (kind == "predict" and not div.attributes.choices and 1) or 0
  block.choices = pandoc.List()
  for choice in (div.attributes.choices or ""):gmatch("[^|]+") do
    block.choices:insert(inlines_of(choice))
  end
  return block
end

local function kind_of(div)
  return div.classes:find_if(function(class) return engine.blocks[class] and engine.blocks[class].box end)
end

--- A block as the answers appendix has it: nothing to fill in, and the answer in plain view.
local function solved(div, writer)
  local kind = kind_of(div)
  if not kind then
    return nil
  end
  local block = parts(div, kind)
  -- A table with no blank in it only sets the task, and would be printed empty again.
  block.body = block.body:walk({ Table = function(grid) return not select(2, with_blanks(grid, filled)) and {} or nil end })
  block.body = with_blanks(block.body, filled):walk({ Header = function(head) return pandoc.Para(pandoc.Strong(head.content)) end })
  if div.attributes.blank then
    block.body = pandoc.Blocks(pandoc.Para({ engine.say("blank-word") .. " ", pandoc.Code(div.attributes.blank) }))
  end
  return writer.solved(block)
end

local function asked(div, kind, writer, options)
  local block = parts(div, kind)
  local for_teacher = options.document == "teacher"
  if kind == "recall" and not options.on_screen and not div.attributes.title then
    block.title = pandoc.Inlines(engine.say("recall-on-paper")) -- paper cannot show the saved prediction
  end
  if for_teacher then
    block.filled = div.attributes.blank
  elseif div.attributes.blank then
    local gap = engine.blank:rep(options.on_screen and 1 or ROOM_FOR_A_PENCIL)
    block.body = block.body:walk({
      CodeBlock = function(code) return pandoc.CodeBlock(engine.blanked(code.text, div.attributes.blank, gap), code.attr) end,
    })
  end
  local completed, answered = with_blanks(block.body, filled)
  if answered then
    block.answer = completed .. block.answer
  end
  block.body = with_blanks(block.body, function(span)
    return writer.blank(tonumber(span.attributes.size), for_teacher and span.content or nil, kind)
  end)
  return writer.block(block, options)
end

function M.render(body, writer, options)
  body = body:walk({
    Div = function(div)
      if div.classes:includes("answer-key") then
        return div:walk({ Div = function(inner) return solved(inner, writer) end })
      end
    end,
  })
  body = body:walk({
    Div = function(div)
      local kind = kind_of(div)
      return kind and asked(div, kind, writer, options) or writer.div(div, options)
    end,
  })
  -- A blank outside any block has nowhere to show its answer.
  return (with_blanks(body, function(span) return writer.blank(tonumber(span.attributes.size)) end))
end

return M

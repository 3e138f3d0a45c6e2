-- Calls to the functions in theme/typst/. Text reaches Typst only as pandoc's escaped content, or through `quoted`.

local M = {}

local LONGEST_UNBROKEN_TABLE = 18 -- rows

local function code(text) return pandoc.RawBlock("typst", text) end

local function inline(text) return pandoc.RawInline("typst", text) end

local function quoted(text) return '"' .. text:gsub('[\\"]', "\\%0"):gsub("%s", " ") .. '"' end

local function around(opening, content)
  return pandoc.Inlines(inline(opening .. "[")):extend(content):extend({ inline("];") })
end

--- `#name(arguments, field: [blocks], …)[body]`
local function call(name, arguments, fields, body)
  local blocks = pandoc.Blocks(code("#" .. name .. "(" .. arguments))
  for _, field in ipairs(fields) do
    if #field[2] > 0 then
      blocks:extend({ code(field[1] .. ": [") }):extend(field[2]):extend({ code("],") })
    end
  end
  return blocks:extend({ code(")[") }):extend(body):extend({ code("]") })
end

local function plain(inlines) return pandoc.Blocks(pandoc.Plain(inlines)) end

function M.block(block)
  if block.kind == "recall" then
    block.title = pandoc.Inlines("예측 돌아보기")
  end
  local choices = pandoc.Inlines({})
  for _, choice in ipairs(block.choices) do
    choices:extend(around("#choice", choice))
  end
  local fields = { { "title", plain(block.title) }, { "short", block.short }, { "choices", #choices > 0 and plain(choices) or {} } }
  return call("lesson-block", string.format("%s, lines: %d,", quoted(block.kind), block.lines), fields, block.body)
end

function M.solved(block)
  return call("solved", "", { { "title", plain(block.title) }, { "answer", block.answer }, { "rubric", block.rubric } }, block.body)
end

function M.blank(size, answer, kind)
  return around(kind == "scorecard" and "#cell-blank" or string.format("#blank(%d)", size), answer or {})
end

function M.div(div)
  if div.classes:includes("sheet-page") then
    return call("sheet-page", div.attributes.page, {}, div.content)
  elseif div.classes:includes("teacher-part") then
    return call("teacher-part", "", {}, div.content)
  elseif div.classes:includes("cell-output-stdout") then
    return call("printout", "", {}, div.content)
  elseif div.classes:includes("answer-key") or div.attributes.sheet or div.classes:includes("teacher") then
    return div.identifier == "" and div.content or nil
  end
end

function M.span(span)
  local content = span.content
  if span.attributes.key then
    content = around("#value(" .. quoted(span.attributes.key) .. ")", content)
  elseif span.attributes.claim then
    content = around("#claim(" .. quoted(span.attributes.claim) .. ")", content)
  elseif not span.classes:includes("failed") then
    return span
  end
  return span.classes:includes("failed") and around("#failed", content) or content
end

function M.image() end

function M.formula(math, alt) return around("#formula(" .. quoted(alt) .. ")", { math }) end

function M.numbered_formula(para, alt) return call("formula", quoted(alt), {}, { para }) end

function M.document(body)
  return body:walk({
    Quoted = function(quote)
      -- Typst's own smart quotes turn straight inside the boxes that keep Korean words whole.
      local marks = quote.quotetype == "DoubleQuote" and { "“", "”" } or { "‘", "’" }
      return pandoc.Inlines(inline(marks[1])):extend(quote.content):extend({ inline(marks[2]) })
    end,
    Table = function(table)
      -- Pandoc takes widths from the source's line length, which the values' markup has blown up.
      local has_blanks = false
      table:walk({ RawInline = function(raw) has_blanks = has_blanks or raw.text == "#cell-blank[" end })
      if not has_blanks then
        table.colspecs = table.colspecs:map(function(spec) return { spec[1] } end)
      end
      local rows = #table.bodies > 0 and #table.bodies[1].body or 0
      return rows <= LONGEST_UNBROKEN_TABLE and #table.caption.long == 0 and call("unbroken", "", {}, { table }) or table
    end,
  })
end

return M

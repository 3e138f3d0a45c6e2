-- Calls to the functions in theme/typst/. Text reaches Typst only as pandoc's escaped content, or through `quoted`.

local M = {}

local LONGEST_UNBROKEN_TABLE = 12 -- rows
local SPACES = { Space = true, SoftBreak = true, LineBreak = true }
local STYLED = { Strong = true, Emph = true, Underline = true, Code = true, Cite = true, Link = true }

local function code(text) return pandoc.RawBlock("typst", text) end

local function inline(text) return pandoc.RawInline("typst", text) end

local function quoted(text) return '"' .. text:gsub('[\\"]', "\\%0"):gsub("%s", " ") .. '"' end

local function words(content) return quoted(pandoc.utils.stringify(content)) end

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

--- Marks inlines that Typst sets apart from the text around them.
local function apart(inlines) return pandoc.Span(inlines, { class = "apart" }) end

local function plain(inlines) return pandoc.Blocks(pandoc.Plain(inlines)) end

function M.block(block)
  local choices = pandoc.Inlines({})
  for _, choice in ipairs(block.choices) do
    choices:extend(around("#choice", choice))
  end
  local fields = { { "title", plain(block.title) }, { "short", block.short }, { "choices", #choices > 0 and plain(choices) or {} } }
  local arguments = string.format("%s, lines: %d, short-words: %s,", quoted(block.kind), block.lines, words(block.short))
  if block.filled then
    arguments = arguments .. " filled: " .. quoted(block.filled) .. ","
  end
  return call("lesson-block", arguments, fields, block.body)
end

function M.solved(block)
  return call("solved", "", { { "title", plain(block.title) }, { "answer", block.answer }, { "rubric", block.rubric } }, block.body)
end

function M.blank(size, answer, kind)
  answer = answer or pandoc.Inlines({})
  local opening = kind == "scorecard" and "#cell-blank(" or string.format("#blank(%d, ", size)
  local blank = around(opening .. words(answer) .. ")", answer)
  return kind == "scorecard" and blank or apart(blank)
end

function M.div(div)
  if div.classes:includes("sheet-page") then
    local page = div.attributes
    -- Cut from their chapter, headings would skip levels, which PDF/UA forbids.
    local content = div.content:walk({ Header = function(head) return call("sheet-heading", "", {}, plain(head.content)) end })
    return call("sheet-page", table.concat({ page.page, quoted(page.number), quoted(page.places) }, ", "), {}, content)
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
    local displayed = content:find_if(function(part) return part.mathtype == "DisplayMath" end)
    content = around((displayed and "#formula-values(" or "#value(") .. quoted(span.attributes.key) .. ")", content)
  elseif span.attributes.claim then
    content = around("#claim(" .. quoted(span.attributes.claim) .. ")", content)
  elseif not span.classes:includes("failed") then
    return span
  end
  return span.classes:includes("failed") and apart(around("#failed", content)) or content
end

function M.image() end

function M.formula(math, alt)
  local formula = around("#formula(" .. quoted(alt) .. ")", { math })
  return math.mathtype == "InlineMath" and { apart(formula) } or formula
end

function M.numbered_formula(para, alt) return call("formula", quoted(alt), {}, { para }) end

--- Whether a line could break beside this element, though no space is there.
local function has_seam(element)
  if element.t == "Span" then
    return element.classes:includes("apart") or element.content:find_if(has_seam)
  end
  return STYLED[element.t]
end

--- Typst keeps a run of plain text whole. Where the style changes inside a word, a word joiner must.
local function joined(inlines)
  local result = pandoc.Inlines({})
  for index, element in ipairs(inlines) do
    local before = inlines[index - 1]
    if before and not (SPACES[before.t] or SPACES[element.t]) and (has_seam(before) or has_seam(element)) then
      result:insert(inline("#joiner;"))
    end
    result:insert(element)
  end
  return result
end

local function with_quotation_marks(quote)
  -- Typst's own smart quotes turn straight inside the boxes that keep Korean words whole.
  local marks = quote.quotetype == "DoubleQuote" and { "“", "”" } or { "‘", "’" }
  return pandoc.Inlines(inline(marks[1])):extend(quote.content):extend({ inline(marks[2]) })
end

local function as_typed(word)
  -- Straight after a `[`, these would start a list or a heading. Pandoc escapes them only at the start of a line.
  if word.text:match("^[-+=/]+$") or word.text:match("^%d+%.$") then
    return inline("#" .. quoted(word.text) .. ";")
  end
  -- Pandoc straightens quotation marks, and lets Typst make dashes and dots out of `--`, `-?` and `...`.
  for _, sign in ipairs({ "‘", "’", "“", "”", "--", "-?", "..." }) do
    if word.text:find(sign, 1, true) then
      return inline("#" .. quoted(word.text) .. ";")
    end
  end
end

local function full_width(grid)
  local has_blanks = false
  grid:walk({ RawInline = function(raw) has_blanks = has_blanks or raw.text:match("^#cell%-blank") end })
  if has_blanks or #grid.caption.long > 0 then
    return nil -- the author's widths hold; Quarto must find a captioned table as it is
  end
  -- Pandoc takes widths from the source's line length, which the values' markup has blown up.
  grid.colspecs = grid.colspecs:map(function(spec) return { spec[1] } end)
  local rows = #grid.bodies > 0 and #grid.bodies[1].body or 0
  return call("full-width", string.format("%d, breakable: %s,", #grid.colspecs, rows > LONGEST_UNBROKEN_TABLE), {}, { grid })
end

function M.document(body)
  return body:walk({ Str = as_typed, Quoted = with_quotation_marks }):walk({ Inlines = joined, Table = full_width })
end

return M

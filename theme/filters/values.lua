-- Values and claims arrive as spans: [0\.588]{.value key="agreement.ari" fix="로:으로"}.

local M = {}

local QUOTES = { "’", "”", "」", "』", "'", '"' }
local HANGUL = "^[\234-\237]"
local SEPARATOR = "\u{2063}" -- kept a span apart from a `!`, `^` or `]` while pandoc read it

--- Where pandoc reads no Markdown (formulas, code), the spans are still text.
--- Returns the text with each span replaced by `show(its content)`, and the keys that it held.
function M.unwrap(text, show)
  local keys = {}
  local plain = text:gsub(SEPARATOR, ""):gsub("\\%[", "\1"):gsub("\\%]", "\2"):gsub("%[([^%[%]]*)%]{%.(%a+)([^}]*)}", function(content, class, rest)
    if class == "value" or class == "claim" or class == "failed" then
      keys[#keys + 1] = rest:match('key="([^"]*)"')
      return show((content:gsub("\\(%p)", "%1"):gsub("\1", "["):gsub("\2", "]")))
    end
  end)
  return (plain:gsub("\1", "\\["):gsub("\2", "\\]")), keys
end

--- The corrections offered by the value that `element` ends with.
local function corrections(element)
  if element.t == "Math" then
    return element.text:match('fix="([^"]*)"}%s*$')
  elseif element.t == "Span" and element.attributes.fix then
    return element.attributes.fix
  elseif element.t ~= "Note" and element.t ~= "Cite" and element.content and #element.content > 0 then
    return corrections(element.content[#element.content])
  end
end

local function corrected(text, fixes)
  for _, quote in ipairs(QUOTES) do
    if text:sub(1, #quote) == quote then
      return quote .. corrected(text:sub(#quote + 1), fixes)
    end
  end
  for typed, fitting in fixes:gmatch("([^ :]+):([^ ]+)") do
    local rest = text:sub(#typed + 1)
    if text:sub(1, #typed) == typed and not rest:match(HANGUL) then
      return fitting .. rest
    end
  end
  return text
end

--- Corrects the particle at `index`, or the one past a footnote's mark, a tag or a remark in parentheses there.
local function correct_from(inlines, index, fixes)
  local in_remark = false
  for at = index, #inlines do
    local text = inlines[at].t == "Str" and inlines[at].text
    in_remark = in_remark or (text and text:match("^%("))
    local skipped = text and (in_remark and text:match("^[^)]*%)") or not in_remark and "")
    if skipped then
      inlines[at] = pandoc.Str(skipped .. corrected(text:sub(#skipped + 1), fixes))
      return
    elseif not (in_remark or inlines[at].t == "Note" or inlines[at].t == "RawInline") then
      return
    end
  end
end

M.particles = {
  Str = function(word) return word.text:find(SEPARATOR) and pandoc.Str((word.text:gsub(SEPARATOR, ""))) or nil end,
  Inlines = function(inlines)
    for index = 2, #inlines do
      local fixes = corrections(inlines[index - 1])
      if fixes then
        correct_from(inlines, index, fixes)
      end
    end
    return inlines
  end,
}

function M.in_code(code)
  code.text = M.unwrap(code.text, function(shown) return shown end)
  return code
end

function M.filter(writer)
  return {
    Code = M.in_code,
    CodeBlock = M.in_code,
    Span = function(span)
      span.attributes.fix = nil
      span.attributes.why = nil
      return writer.span(span)
    end,
  }
end

return M

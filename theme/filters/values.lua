-- Values and claims arrive as spans: [0\.125]{.value key="a.b" fix=":로:으로"}.
-- Python finds the particle. Each fix is a pattern for what stands before it, the particle as typed, and as it fits.

local M = {}

local FARTHEST = 100 -- inlines between a value and its particle
local HANGUL = "^[\234-\237]"
local SEPARATOR = "\u{2063}" -- kept a span apart from a `!`, `^` or `]` while pandoc read it

--- Where pandoc reads no Markdown (formulas, code), the spans are still text.
--- Returns the text with each span replaced by `show(its content)`, and the keys that it held.
function M.unwrap(text, show)
  local keys = {}
  local plain = text:gsub(SEPARATOR, ""):gsub("\\%[", "\1"):gsub("\\%]", "\2"):gsub("%[([^%[%]]*)%]{%.(%a+)([^}]*)}", function(content, class, rest)
    if class == "value" or class == "words" or class == "claim" or class == "failed" then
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

local function correct(inlines, index, lead, typed, fitting)
  local seen = ""
  for at = index, math.min(#inlines, index + FARTHEST) do
    local text = pandoc.utils.stringify(inlines[at])
    seen = seen .. text
    local rest = seen:match("^" .. lead .. typed .. "(.*)")
    if rest then
      if inlines[at].t == "Str" and not rest:match(HANGUL) then
        inlines[at] = pandoc.Str(text:sub(1, #text - #rest - #typed) .. fitting .. rest)
      end
      return
    end
  end
end

M.particles = {
  Str = function(word) return word.text:find(SEPARATOR) and pandoc.Str((word.text:gsub(SEPARATOR, ""))) or nil end,
  Inlines = function(inlines)
    for index = 2, #inlines do
      for lead, typed, fitting in (corrections(inlines[index - 1]) or ""):gmatch("([^ :]*):([^ :]+):([^ ]+)") do
        correct(inlines, index, lead, typed, fitting)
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

-- Korean text as Pandoc misreads it.
-- macOS may save Hangul letter by letter. Python composes what it reads, and under plain Quarto so must the filter.

local M = {}

local LEAD, VOWEL, TAIL, SYLLABLE = 0x1100, 0x1161, 0x11A7, 0xAC00

local function composed(text)
  if not text:find("\225[\132-\135]") then
    return text
  end
  local points = {}
  for _, point in utf8.codes(text) do
    local last = points[#points] or 0
    if last >= LEAD and last < LEAD + 19 and point >= VOWEL and point < VOWEL + 21 then
      points[#points] = SYLLABLE + ((last - LEAD) * 21 + point - VOWEL) * 28
    elseif last >= SYLLABLE and last <= 0xD7A3 and (last - SYLLABLE) % 28 == 0 and point > TAIL and point < TAIL + 28 then
      points[#points] = last + point - TAIL
    else
      points[#points + 1] = point
    end
  end
  return utf8.char(table.unpack(points))
end

local function in_text(element)
  local text = composed(element.text)
  if text ~= element.text then
    element.text = text
    return element
  end
end

-- Pandoc sees no closing quote before a particle, as in '회귀'라고, and so prints the opening one as an apostrophe.
local function with_opening_quotes(inlines)
  local changed
  for at, word in ipairs(inlines) do
    if word.t == "Str" and word.text:find("^%(?’[\234-\237]") then
      local before = at > 1 and inlines[at - 1].t or "Space"
      if before == "Space" or before == "SoftBreak" then
        inlines[at], changed = pandoc.Str((word.text:gsub("’", "‘", 1))), inlines
      end
    end
  end
  return changed
end

M.filter = {
  Str = in_text,
  Inlines = with_opening_quotes,
  Math = in_text,
  Cite = function(cite)
    cite.citations = cite.citations:map(function(citation)
      citation.id = composed(citation.id)
      return citation
    end)
    return cite
  end,
}

return M

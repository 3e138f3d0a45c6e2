-- Formulas: values inside them, declared constants, and the alt text that PDF/UA asks for.

local engine = require("engine")
local values = require("values")

local M = {}

local SIGNS = { le = " ≤ ", leq = " ≤ ", ge = " ≥ ", geq = " ≥ " }

local function inside(braced) return braced:sub(2, -2) end

local function spoken(tex)
  local text, count = tex, 1
  while count > 0 do
    text, count = text:gsub("\\[dt]?frac%s*(%b{})%s*(%b{})", function(above, below)
      return engine.say("spoken.fraction", { above = inside(above), below = inside(below) })
    end)
  end
  text = text:gsub("\\binom(%b{})(%b{})", engine.say("spoken.binomial", { all = "%1", some = "%2" }))
  text = text:gsub("\\begin%b{}", ""):gsub("\\end%b{}", "")
  text = text:gsub("\\(%a+)", function(command) return engine.words["tex." .. command] or SIGNS[command] or "" end)
  return (text:gsub("\\[,;! \\]", " "):gsub("[{}\\&]", ""):gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""))
end

local function escaped(shown)
  local escapes = { ["\\"] = "\\textbackslash ", ["^"] = "\\textasciicircum ", ["~"] = "\\textasciitilde " }
  return (shown:gsub("[%%#$&_{}\\^~]", function(sign) return escapes[sign] or "\\" .. sign end))
end

-- As text, so that a thousands comma gets no space after it and a name stays a name.
local function as_text(shown) return "\\text{" .. escaped(shown) .. "}" end

local function cleaned(math)
  local _, keys = values.unwrap(math.text, escaped)
  -- Pandoc cannot read one \text inside another.
  local tex = math.text:gsub("\\text%a*%b{}", function(text) return (values.unwrap(text, escaped)) end)
  tex = values.unwrap(tex, as_text)
  return pandoc.Math(math.mathtype, (tex:gsub("\\const%s*(%b{})", "%1"))), keys
end

--- Where the first formula with an `{#eq-…}` label starts among `inlines`, and where its label ends.
local function find_numbered(inlines)
  for first, inline in ipairs(inlines) do
    local label = inlines[first + 1] and inlines[first + 1].t == "Space" and first + 2 or first + 1
    if inline.t == "Math" and inlines[label] and inlines[label].t == "Str" and inlines[label].text:match("^{#eq%-") then
      local _, last = inlines:find_if(function(word) return word.t == "Str" and word.text:match("}$") end, label)
      return first, last or label
    end
  end
end

--- The paragraph cut so that each numbered formula is a paragraph of its own.
local function cut_at_numbered(block)
  local first, last = find_numbered(block.content)
  if not first then
    return pandoc.Blocks(#block.content > 0 and { block } or {})
  end
  local function part(from, to) return pandoc.Para({ table.unpack(block.content, from, to) }) end
  return cut_at_numbered(part(1, first - 1)) .. { part(first, last) } .. cut_at_numbered(part(last + 1, #block.content))
end

local function set_apart(block) return find_numbered(block.content) and cut_at_numbered(block) end

M.numbered_apart = { Para = set_apart, Plain = set_apart }

--- The formula in words, for alt text.
function M.in_words(math) return pandoc.Str(spoken(cleaned(math).text)) end

function M.filter(writer)
  local function render(math, alt)
    local formula, keys = cleaned(math)
    local inlines = writer.formula(formula, alt or spoken(formula.text))
    return #keys > 0 and { pandoc.Span(inlines, { class = "value", key = table.concat(keys, " ") }) } or inlines
  end

  return {
    traverse = "topdown",
    Span = function(span)
      local alt = span.attributes.alt
      if alt then
        span.attributes.alt = nil
        return span:walk({ Math = function(math) return render(math, alt) end }), false
      end
    end,
    Para = function(para)
      -- Quarto numbers an equation only if its label follows it directly, so nothing may be put around it.
      if find_numbered(para.content) then
        para.content[1] = cleaned(para.content[1])
        return writer.numbered_formula(para, spoken(para.content[1].text)), false
      end
    end,
    Math = function(math) return render(math), false end,
  }
end

return M

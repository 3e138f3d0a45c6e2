-- Formulas: values inside them, declared constants, and the alt text that PDF/UA asks for.

local values = require("values")

local M = {}

local SPOKEN = {
  times = " 곱하기 ", cdot = " 곱하기 ", div = " 나누기 ", max = "최댓값", min = "최솟값", sum = " 합 ",
  cap = " 교집합 ", cup = " 합집합 ", to = " 이면 ", rightarrow = " 이면 ", approx = " 약 ", rho = " 로 ",
  le = " ≤ ", leq = " ≤ ", ge = " ≥ ", geq = " ≥ ", sqrt = " 제곱근 ",
}

local function inside(braced) return braced:sub(2, -2) end

local function spoken(tex)
  local text, count = tex, 1
  while count > 0 do
    text, count = text:gsub("\\[dt]?frac%s*(%b{})%s*(%b{})", function(above, below)
      return "(" .. inside(above) .. ") 나누기 (" .. inside(below) .. ")"
    end)
  end
  text = text:gsub("\\binom(%b{})(%b{})", "%1 가운데 %2를 고르는 수"):gsub("\\begin%b{}", ""):gsub("\\end%b{}", "")
  text = text:gsub("\\(%a+)", function(command) return SPOKEN[command] or "" end)
  return (text:gsub("\\[,;! \\]", " "):gsub("[{}\\&]", ""):gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""))
end

local function as_tex(shown)
  -- As text, so that a thousands comma gets no space after it and a name stays a name.
  local escapes = { ["\\"] = "\\textbackslash ", ["^"] = "\\textasciicircum ", ["~"] = "\\textasciitilde " }
  return "\\text{" .. shown:gsub("[%%#$&_{}\\^~]", function(sign) return escapes[sign] or "\\" .. sign end) .. "}"
end

local function cleaned(math)
  local tex, keys = values.unwrap(math.text, as_tex)
  return pandoc.Math(math.mathtype, (tex:gsub("\\const%s*(%b{})", "%1"))), keys
end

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
      local math = para.content[1]
      if math and math.t == "Math" and pandoc.utils.stringify(para):match("{#eq%-[^}]*}$") then
        para.content[1] = cleaned(math)
        return writer.numbered_formula(para, spoken(para.content[1].text)), false
      end
    end,
    Math = function(math) return render(math), false end,
  }
end

return M

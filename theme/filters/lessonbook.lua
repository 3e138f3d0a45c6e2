-- The book's one filter, for every format and for `lessonbook build` and plain Quarto alike.
-- It only renders: what is true, and which particle fits, has been decided in Python.

local audience = require("audience")
local blocks = require("blocks")
local citations = require("citations")
local figures = require("figures")
local formulas = require("formulas")
local hangul = require("hangul")
local references = require("references")
local values = require("values")

local function writer_for_format()
  if quarto.doc.is_format("typst") then
    return require("write-typst")
  elseif quarto.doc.is_format("docx") then
    return require("write-docx")
  end
  return require("write-html")
end

-- A callout's icon comes from a font that the book does not have.
local function without_icon(div)
  if div.classes:find_if(function(class) return class:match("^callout") end) then
    div.attributes.icon = "false"
    return div
  end
end

function Pandoc(doc)
  local settings = doc.meta.lessonbook or {}
  local edition = pandoc.utils.stringify(settings.edition or "") -- a handout's: "student" or "teacher"
  local on_screen = quarto.doc.is_format("html")
  local whole = (on_screen and "site" or "book") .. (settings.answers == false and " without answers" or "")
  local options = { document = edition ~= "" and edition or whole, draft = settings.draft == true, on_screen = on_screen }
  local writer = writer_for_format()
  local body = doc.blocks
    :walk(audience.filter(options))
    :walk(hangul.filter)
    :walk(values.particles)
    :walk(references.filter)
    :walk(formulas.numbered_apart)
    :walk({ Div = without_icon })
    :walk(figures.filter(writer))
  body = blocks.render(body, writer, options)
  doc.blocks = body
  doc = on_screen and doc or citations.set(doc)
  doc.blocks = writer.document(doc.blocks:walk(formulas.filter(writer)):walk(values.filter(writer)), options)
  return doc
end

-- Pandoc reads `@fig-a는` as one label. Here the particle is handed back to the sentence.

local M = {}

M.filter = {
  Cite = function(cite)
    local citation = cite.citations[1]
    local label, particle = citation.id:match("^([a-z]+%-[A-Za-z0-9_.:-]+)([\234-\237].*)$")
    if label and #cite.citations == 1 then
      citation.id = label
      return { pandoc.Cite({ pandoc.Str("@" .. label) }, { citation }), pandoc.Str(particle) }
    end
  end,
}

return M

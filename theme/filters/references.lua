-- Hands the particle after a reference back to the sentence. Python says where each label ends.

local labels = require("engine").read("labels.json")

local M = {}

M.filter = {
  Cite = function(cite)
    local citation = cite.citations[1]
    local label = labels[citation.id]
    if label and #cite.citations == 1 then
      local particle = citation.id:sub(#label + 1)
      citation.id = label
      return { pandoc.Cite({ pandoc.Str("@" .. label) }, { citation }), pandoc.Str(particle) }
    end
  end,
}

return M

-- Moves a figure's `::: alt` text, values filled in, onto its image.

local formulas = require("formulas")
local values = require("values")

local M = {}

function M.filter(writer)
  return {
    Image = writer.image,
    Div = function(div)
      local alt, index = div.content:find_if(function(block) return block.t == "Div" and block.classes:includes("alt") end)
      if alt then
        div.content:remove(index)
        return div:walk({
          Image = function(image)
            image.attributes["fig-alt"] = pandoc.utils.stringify(alt:walk({ Math = formulas.in_words, Code = values.in_code }))
            return image
          end,
        })
      end
    end,
  }
end

return M

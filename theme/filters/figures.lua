-- Moves a figure's `::: alt` text, values filled in, onto its image. Without any, the caption serves.

local formulas = require("formulas")
local values = require("values")

local M = {}

function M.filter(writer)
  return {
    Image = function(image)
      if not image.attributes["fig-alt"] and #image.caption > 0 then
        image.attributes["fig-alt"] = pandoc.utils.stringify(image.caption)
      end
      return writer.image(image) or image
    end,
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

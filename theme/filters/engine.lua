-- What Python hands the filter: the block table, who sees what, and the words of the book's language.

local folder = quarto.project.directory .. "/.lessonbook/"
local file = assert(io.open(folder .. "theme.json", "rb"))
local M = pandoc.json.decode(file:read("a"), false)
file:close()

function M.say(key, fields) return (M.words[key]:gsub("{(%w+)}", fields or {})) end

function M.blanked(code, word, gap)
  return pandoc.pipe(M.python, { "-I", "-S", folder .. "blanks.py" }, pandoc.json.encode({ code, word, gap }))
end

return M

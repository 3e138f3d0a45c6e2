-- What Python hands the filter: the block table, who sees what, and the words of the book's language.

local folder = quarto.project.directory .. "/.lessonbook/"

local function read(name)
  local file <close> = assert(io.open(folder .. name, "rb"))
  return pandoc.json.decode(file:read("a"), false)
end

local M = read("theme.json")
M.read = read

function M.say(key, fields) return (M.words[key]:gsub("{(%w+)}", fields or {})) end

function M.blanked(code, word, gap)
  return pandoc.pipe(M.python, { "-I", "-S", folder .. "blanks.py" }, pandoc.json.encode({ code, word, gap }))
end

return M

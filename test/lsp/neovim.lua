-- Run in a Neovim that is set up as docs/editors.md says, on a job with one fault. Prints what it saw as JSON.
local TIMEOUT_MS = 30000

local function main()
  local buffer = vim.api.nvim_get_current_buf()
  local function ask(method, params)
    params.textDocument = { uri = vim.uri_from_bufnr(buffer) }
    local _, reply = next(assert(vim.lsp.buf_request_sync(buffer, method, params, TIMEOUT_MS)))
    return reply.result
  end

  assert(vim.wait(TIMEOUT_MS, function() return #vim.diagnostic.get(buffer) > 0 end), 'no diagnostic came')
  local diagnostic = vim.diagnostic.get(buffer)[1]
  local position = { line = diagnostic.lnum, character = diagnostic.col }
  local hover = ask('textDocument/hover', { position = position })
  local range = { start = position, ['end'] = position }
  local actions = ask('textDocument/codeAction', { range = range, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, 'utf-16')
  assert(vim.wait(TIMEOUT_MS, function() return #vim.diagnostic.get(buffer) == 0 end), 'the diagnostic stayed')
  return { message = diagnostic.message, hover = hover.contents.value, fixed = vim.fn.getline(1) }
end

local ok, seen = pcall(main)
io.stdout:write(vim.json.encode(ok and seen or { failure = seen }))
vim.cmd('qall!')

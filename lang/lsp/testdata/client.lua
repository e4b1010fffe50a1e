-- Drives `ledger lsp` with Neovim's own client, set up by the lines in the manual.
-- Usage: nvim -l client.lua SETUP.lua, in an empty project folder, with ledger on PATH.

local function write(name, text)
  vim.fn.mkdir(vim.fs.dirname(name), 'p')
  local file = assert(io.open(name, 'wb'))
  file:write(text)
  file:close()
end

local function same(want, got, what)
  assert(vim.deep_equal(want, got), ('%s: wanted %s, got %s'):format(what, vim.inspect(want), vim.inspect(got)))
  io.write('ok ', what, '\n')
end

local function holds(text, piece, what)
  same(piece, text:find(piece, 1, true) and piece or text, what)
end

local function await(what, done)
  assert(vim.wait(20000, done, 5), 'waited in vain for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get()))
end

-- 𝔖 and the emoji take two UTF-16 units each, and the Cyrillic two bytes each.
write('.git/HEAD', '')
write('core rules.ledger', '\239\187\191' .. ([[
tags Base
portions Slash Frost
stages Early Late
# 💪 How hard it <b>hits</b>.
stat 𝔖ила default 2
stat Ward by type
pool Life max 10 * 𝔖ила
damage Life
]]):gsub('\n', '\r\n'))
write('more units/beasts.ledger', ([[
template effect Buff(what)
  what + 1
effect Strong from Buff(𝔖ила)
  before Damage of holder unless Base at Late  # 🐺🐺
    add -holder.𝔖ила - holder.Ward
archetype Base
  tags Base
  full Life
  has Strong
]]):gsub('\n', '\r\n'))
write('game.ledger', 'use core rules.ledger\nuse "more units/beasts.ledger"\n')
write('game.play', [[
catalog game.ledger
play "a hit 🎯"
  make b Base
  deal 10 to b
  expect b.Life = 23
]])

vim.cmd('filetype on')
vim.o.swapfile = false
dofile(arg[1])

local client
local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(name))
  await('the client', function()
    client = vim.lsp.get_clients({ bufnr = 0 })[1]
    return client and client.initialized
  end)
  return vim.api.nvim_get_current_buf()
end

local function line(n, buffer) return vim.api.nvim_buf_get_lines(buffer or 0, n - 1, n, true)[1] end
local function set(n, text) vim.api.nvim_buf_set_lines(0, n - 1, n, false, { text }) end

-- The place in line n just after a piece of it.
local function after(n, piece)
  local _, last = assert(line(n):find(piece, 1, true))
  return { line = n - 1, character = vim.str_utfindex(line(n), 'utf-16', last) }
end

local function ask(method, position, more)
  local params = vim.tbl_extend('force', { textDocument = { uri = vim.uri_from_bufnr(0) }, position = position }, more or {})
  local answer = assert(client:request_sync(method, params, 20000, vim.api.nvim_get_current_buf()))
  return answer.result, answer.err
end

local function places(locations)
  return vim.tbl_map(function(item)
    return ('%s:%d:%s'):format(vim.fs.basename(item.filename), item.lnum, item.text:sub(item.col, item.end_col - 1))
  end, vim.lsp.util.locations_to_items(locations, 'utf-16'))
end

local function problems(count, buffer)
  await(count .. ' diagnostics', function() return #vim.diagnostic.get(buffer or 0) == count end)
  return vim.diagnostic.get(buffer or 0)
end

local function hover(position) return ask('textDocument/hover', position).contents.value end
local function field(name, list) return vim.tbl_map(function(item) return item[name] end, list) end

-- Diagnostics as one types, in a file that is only sound within its catalog, and the quick fix.
local beasts = open('more units/beasts.ledger')
local sound = line(5)
local start = #'    add -holder.𝔖ила - holder.Wa'
vim.api.nvim_buf_set_text(0, 4, start, 4, start + 1, { 'rr' })
local typo = problems(1)[1]
same('Warrd', line(5):sub(typo.col + 1, typo.end_col), 'a diagnostic covers its name')
holds(typo.message, 'did you mean `Ward`', 'a near miss')
vim.api.nvim_win_set_cursor(0, { 5, typo.col })
vim.lsp.buf.code_action({ apply = true })
problems(0)
same(sound, line(5), 'the quick fix')

-- An unsaved edit in one file shows in another.
open('core rules.ledger')
set(3, 'stages Early Later')
holds(problems(1, beasts)[1].message, 'Later', 'diagnostics across files')
set(3, 'stages Early Late')
problems(0, beasts)

open('more units/beasts.ledger')
for typed, want in pairs({
  ['    add max(holder.𝔖ила, holder.'] = { '𝔖ила', 'Ward', 'Life' },
  ['    add holder.Ward.'] = { 'Slash', 'Frost' },
  ['    apply '] = { 'Strong' },
  ['  after Damage of holder at '] = { 'Early', 'Late' },
}) do
  set(5, typed)
  same(want, field('label', ask('textDocument/completion', after(5, typed))), 'completion after' .. typed)
end
set(5, sound)

local stat = hover(after(5, '𝔖и'))
holds(stat, '💪 How hard it \\<b\\>hits', 'hover: the comment, as text')
holds(stat, 'Modified by\n  effect Strong', 'hover: what modifies a stat')
holds(stat, 'Read by\n  pool Life', 'hover: what reads a stat')
holds(hover(after(8, 'Li')), 'before, at Late', "hover: a pool's pipeline")
holds(hover(after(6, 'Ba')), 'Life 30 of 30\n  𝔖ила 3', "hover: an archetype's finished stats")

same({ 'core rules.ledger:6:Ward' }, places(ask('textDocument/definition', after(5, 'Wa'))), 'definition')
same({ 'core rules.ledger:1:Base', 'beasts.ledger:4:Base', 'beasts.ledger:7:Base' },
  places(ask('textDocument/references', after(7, 'Ba'), { context = { includeDeclaration = true } })), 'references to a tag')
same({ 'game.play:3:Base' },
  places(ask('textDocument/references', after(6, 'Ba'), { context = { includeDeclaration = false } })), 'references to an archetype')

same({ 'Buff', 'Strong', 'Base' }, field('name', ask('textDocument/documentSymbol')), 'document symbols')
same({ 'Ward' }, field('name', ask('workspace/symbol', nil, { query = 'wrd' })), 'workspace symbols')
same({ 1, 4, 4, 8 }, field('endLine', ask('textDocument/foldingRange')), 'folds')

local function token(n, piece)
  local _, last = line(n):find(piece, 1, true)
  local found = (vim.lsp.semantic_tokens.get_at_pos(0, n - 1, last - 1) or {})[1]
  return found and found.type .. ' ' .. line(n):sub(found.start_col + 1, found.end_col)
end
await('semantic tokens', function() return token(5, 'Ward') == 'property Ward' end)
same({ 'class Base', 'enumMember Base', 'comment # 🐺🐺' }, { token(6, 'Base'), token(7, 'Base'), token(4, '#') }, 'semantic tokens')

set(5, '        add  - holder.𝔖ила-holder . Ward')
vim.lsp.buf.format({ timeout_ms = 20000 })
same({ sound, 'archetype Base', 9 }, { line(5), line(6), vim.api.nvim_buf_line_count(0) }, 'formatting')

local _, refusal = ask('textDocument/rename', after(5, '𝔖и'), { newName = 'Life' })
holds(refusal.message, 'would bring an error', 'a rename that would break is refused')
vim.lsp.util.apply_workspace_edit(ask('textDocument/rename', after(5, '𝔖и'), { newName = '力' }), 'utf-16')
same({ 'effect Strong from Buff(力)', '    add -holder.力 - holder.Ward' }, { line(3), line(5) }, 'rename through a template')
same('pool Life max 10 * 力', line(7, vim.fn.bufnr('core rules.ledger')), 'rename across files')
vim.cmd('silent wall')

for _, method in ipairs({ 'hover', 'completion', 'definition', 'references' }) do
  local _, err = ask('textDocument/' .. method, { line = 9999, character = 9999 })
  same(nil, err, method .. ' past the end')
end
same(-32602, select(2, ask('textDocument/hover', 'nowhere')).code, 'malformed parameters')

-- Plays run on save.
local plays = open('game.play')
await('a receipt', function() return ask('textDocument/hover', after(5, 'exp')) end)
holds(hover(after(5, 'exp')), '✓ expect b.Life = 23', 'a passing expect')
holds(hover(after(5, 'exp')), 'Strong', "a passing expect's receipt")
open('core rules.ledger')
set(5, 'stat 力 default 3')
vim.cmd('silent write')
local failure = problems(1, plays)[1]
same(4, failure.lnum, 'a failing expect, after a catalog is saved')
holds(failure.message, '34', 'its value')
holds(failure.message, '(more units/beasts.ledger:4)', 'its receipt')

-- This play would take hours.
open('game.play')
vim.api.nvim_buf_set_lines(0, 3, 5, true, { '  repeat 1000000', '    advance 100000s', '  expect b gone' })
vim.cmd('silent write')
problems(0)
set(3, '  make b Bass')
holds(problems(1)[1].message, 'did you mean `Base`', 'typing beside a runaway play')

local exit
table.insert(client._on_exit_cbs, function(code) exit = code end)
client:stop()
await('the server to end', function() return exit end)
same(0, exit, 'a clean exit')
io.write('all done\n')

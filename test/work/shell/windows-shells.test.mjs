import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../support/edits.mjs';
import { Home } from '../../support/home.mjs';
import { Claude, Codex } from '../../support/sessions.mjs';
import { loadSource } from '../../support/source.mjs';

const SHOP = 'C:\\work\\shop';
const { shellFiles, parseCall } = await loadSource('work/shell/files.ts', 'work/shell/parser.ts');
const raw = String.raw;
const encoded = (script) => Buffer.from(script, 'utf16le').toString('base64');

const LINES = {
  powershell: [
    [raw`Remove-Item Env:\TOKEN, a.js; Set-Content env:MODE x; New-Item HKCU:\Software\Shop`, 'delete a.js'],
    [raw`Copy-Item Env:A Env:B; Rename-Item Function:a b; Get-Content Variable:\x`, ''],
    [raw`Set-Content src\a.js 'x'`, raw`write src\a.js`],
    [raw`set-content -Encoding utf8 -Value "a > b" -LiteralPath '.\my docs\it''s.md'`, raw`write my docs\it's.md`],
    [
      raw`Set-Content -Path:a.txt -NoNewline x; Add-Content -Pat b.txt, c.txt y`,
      'write a.txt, write b.txt, write c.txt',
    ],
    ["@'\nrm no.txt\n'@ | Out-File -FilePath a.txt -Append", 'write a.txt'],
    [raw`(Get-Content a.js -Raw) -replace 'x','y' | Set-Content a.js`, 'read a.js, write a.js'],
    [raw`$p = 'src\a.js'; $t = Get-Content $p; Set-Content $P $t`, raw`read src\a.js, write src\a.js`],
    [raw`$p = Join-Path $PWD 'a.js'; [IO.File]::WriteAllText($p, $t.Replace(')', ','))`, 'write a.js'],
    [raw`[System.IO.File]::WriteAllText((Resolve-Path 'a.js').Path, $t)`, 'write a.js'],
    [raw`[IO.File]::WriteAllText('a' + $n, 'b')`, ''],
    [raw`$d = 'old'; [string]$d = 'src'; rm "$($d)\a.js"`, raw`delete src\a.js`],
    [raw`$p = 'a'; $p += '.js'; rm $p; $q = 'b'; foreach ($q in $all) { rm $q }`, ''],
    [raw`$p = 'a'; if ($x) { $p = 'b' }; rm $p`, ''],
    [raw`Remove-Item -Recurse -Force dist, out\x -ErrorAction SilentlyContinue`, raw`delete dist, delete out\x`],
    [raw`Remove-Item src -Include *.tmp -Recurse; Remove-Item a -WhatIf; rm $env:TEMP\x; rm ~\x`, ''],
    [raw`if (Test-Path a) { Remove-Item a } else { ni b }`, 'delete a, write b'],
    [raw`Move-Item a.js -Destination lib\ ; Copy-Item -Path b.js c.js`, raw`move a.js, write lib\a.js, write c.js`],
    [raw`Rename-Item src\a.js b.js`, raw`move src\a.js, write src\b.js`],
    [raw`New-Item -ItemType Directory x | Out-Null; New-Item -Path x -Name y.txt -Type File`, raw`write x\y.txt`],
    [raw`Push-Location src; echo x > a.js; Pop-Location; echo x *>> b.log`, raw`write src\a.js, write b.log`],
    [raw`npm test 2>$null > NUL; npm test 2>&1 | Tee-Object t.log # rm a`, 'write t.log'],
    ['Set-Content `\n  a.js `\n  x <# rm b #>', 'write a.js'],
    [raw`& 'C:\Program Files\Git\cmd\git' status; git rm src\a.js`, raw`delete src\a.js`],
    [raw`Set-Content \\server\share\a.js x; sc D:\a.js x`, raw`write \\server\share\a.js, write D:\a.js`],
    ["$p = @'\n*** Begin Patch\n*** Delete File: a.js\n*** End Patch\n'@\n$p | apply_patch", 'delete a.js'],
    [raw`cmd /c del /q "my docs\a.js"`, raw`delete my docs\a.js`],
  ],
  cmd: [
    [raw`del /f /q src\a.js b.js & copy /y c.js lib\ `, raw`delete src\a.js, delete b.js, write lib\c.js`],
    [raw`cd /d src && echo a ^> b> "my file.txt" 2>nul`, raw`write src\my file.txt`],
    [raw`ren src\a.js b.js & type nul > c.js`, raw`move src\a.js, write src\b.js, write c.js`],
    [raw`if exist dist rd /s /q dist`, 'delete dist'],
    [raw`del %TEMP%\a & for %f in (*.js) do del %f & rem del b`, ''],
  ],
  posix: [
    [raw`echo x > /c/work/shop/a.js 2>/dev/null`, 'write a.js'],
    [raw`powershell.exe -NoProfile -Command 'Set-Content src\a.js x'`, raw`write src\a.js`],
    [`pwsh -EncodedCommand ${encoded('Remove-Item a.js')}`, 'delete a.js'],
    [raw`cmd //c "del a.js"`, 'delete a.js'],
    ['pwsh -c "Remove-Item $name"', ''],
  ],
};

for (const [syntax, lines] of Object.entries(LINES)) {
  test(`the files in ${syntax} lines, in a Windows folder`, () => {
    const filesIn = (command) =>
      shellFiles(parseCall({ command, syntax }, SHOP), false)
        .flat()
        .map(({ action, path }) => `${action} ${path.replace(`${SHOP}\\`, '')}`)
        .join(', ');
    assert.deepEqual(
      lines.map(([command]) => [command, filesIn(command)]),
      lines,
    );
  });
}

test('no line, however broken, stops the analysis', () => {
  for (const syntax of ['powershell', 'cmd']) {
    const cut = LINES[syntax].flatMap(([line]) => [...line].flatMap((_, at) => [line.slice(0, at), line.slice(at)]));
    const deep = ['(', '{', '@(', '"$(', 'cmd /c ', '$a="$a$a";'].map((part) => `$a='x';${part.repeat(20_000)}`);
    for (const command of [...cut, ...deep])
      assert.ok(Array.isArray(shellFiles(parseCall({ command, syntax }, SHOP), false)));
  }
});

test('check sees a file that any of them has changed', () => {
  const home = new Home();
  const options = { cwd: SHOP, secondsAgo: 5 };
  const codex = new Codex(home, options).user('Go');
  for (const [name, input] of [
    ['shell', { command: ['powershell.exe', '-NoProfile', '-Command', raw`Set-Content src\a.js x`] }],
    ['shell', { command: [raw`C:\Windows\System32\cmd.exe`, '/c', raw`del src\b.js`] }],
    ['exec_command', { cmd: raw`Remove-Item src\c.js` }],
  ])
    codex.call(name, input).result('Exit code: 0\nWall time: 1 seconds\nOutput:\n');
  run(new Claude(home, options).user('Go'), 'touch /c/work/shop/src/d.js', '')
    .call('PowerShell', { command: raw`ni src\e.js` })
    .result('');
  const exitFor = (name) => home.run(['check', raw`SRC/${name}.js`, '--cwd', 'c:/work/shop']).status;
  assert.deepEqual([...'abcdef'].map(exitFor), [5, 5, 5, 5, 5, 0]);
});

test("a check's verdict follows PowerShell's rules", () => {
  const verdictOf = (command, output, exitCode) => {
    const home = new Home();
    const { pin } = new Claude(home, { cwd: SHOP })
      .user('Test it')
      .call('PowerShell', { command })
      .result(exitCode ? `Exit code ${exitCode}\n${output}` : output, { failed: exitCode > 0 })
      .reply('Done.');
    return /"verdict":"(\w+)"/.exec(JSON.stringify(home.json(['turns', pin, '--cwd', SHOP])))?.[1];
  };
  assert.equal(verdictOf(raw`$env:CI = '1'; Set-Location api; npm.cmd test`, '', 0), 'passed');
  assert.equal(verdictOf(raw`.\.venv\Scripts\python.exe -m pytest`, '1 failed, 2 passed in 0.1s', 1), 'failed');
  assert.equal(verdictOf('npm test | Select-Object -First 1', '> shop@1.0.0 test', 0), 'unknown');
  assert.equal(verdictOf('try { npm test } catch { }', '', 0), 'unknown');
  assert.notEqual(verdictOf('pytest 2>&1', 'a warning\n3 passed in 0.1s', 1), 'failed');
});

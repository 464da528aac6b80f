--TEST--
include and eval
--FILE--
<?php
require __DIR__ . '/twin.inc';

show(fn () => [evaluate('$a = 6; return $a * 7;'), evaluate('echo "[printed] ";'), evaluate('')]);
show(fn () => evaluate('return 1 +;'));
show(fn () => [parses('if ('), parses('return 1;')]);
show(fn () => evaluate('$noisy = new Noisy; throw new LogicException("inside");'));
show(fn () => evaluate('function declared() { return 1; } return fn () => declared() + 1;')());
show(fn () => evaluate('$outer = 1; return [evaluate(\'$outer = 2; return $outer;\'), $outer];'));

echo "-- the caller's variables are out of reach\n";
$global = 'global';
class Host { function run() { $local = 1; return [evaluate('$local = 2; return [isset($this), isset($global)];'), $local]; } }
show(fn () => (new Host)->run());
var_dump(evaluate('$global = "changed"; return $GLOBALS["global"];'), $global);

echo "-- files\n";
$path = __DIR__ . '/a script ' . getmypid() . '.php';
file_put_contents($path, "<?php\r\necho '[ran] '; return ['port' => 80];");
file_put_contents("$path.bad", '<?php }');
show(fn () => [load_once($path), load_once(__DIR__ . '/./' . basename($path)), load($path), include_once $path]);
show(fn () => load("$path.bad"));
show(fn () => load("$path\0"));
unlink($path);
unlink("$path.bad");
show(fn () => load("$path.missing"));
?>
--EXPECTF--
[printed] [42,null,null]
ParseError: syntax error, unexpected token ";"
[false,true]
[destroyed] LogicException: inside
2
[2,1]
-- the caller's variables are out of reach
[[false,false],1]
string(6) "global"
string(6) "global"
-- files
[ran] [ran] [{"port":80},null,{"port":80},true]
ParseError: Unmatched '}'
ValueError: Path must not contain any null bytes
[2: load(%s): Failed to open stream: No such file or directory] Error: Failed opening required '%s.missing' (include_path='%s')

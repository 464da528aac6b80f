--TEST--
Where the classes differ from their twins, they follow PHP's rules for its own
--FILE--
<?php
set_error_handler(fn (int $level, string $message) => throw new ErrorException($message));

/** What each use of the class gives, with its names left out. */
function outcomes(string $class, string $takesNothing, string $takesString): array
{
    $uses = [
        'extra argument' => fn () => (new $class)->$takesNothing(1),
        'missing argument' => fn () => (new $class)->$takesString(),
        'null' => fn () => (new $class)->$takesString(null),
        'bind' => fn () => Closure::bind(fn () => 1, null, $class),
        'call' => fn () => (fn () => 1)->call(new $class),
        'alias' => fn () => class_alias($class, "Other$class"),
    ];
    foreach ($uses as $name => $use) {
        try {
            $use();
            $uses[$name] = 'allowed';
        } catch (Throwable $e) {
            $uses[$name] = preg_replace(["/$class(::\w+)?/", '/\$\w+/'], ['C', '$p'], $e->getMessage());
        }
    }
    return $uses;
}

$ours = outcomes('MyExt', 'version', 'strtolower');
var_dump($ours === outcomes('DateTime', 'getOffset', 'format'));
var_dump((array_pop($ours) === 'allowed') === (PHP_VERSION_ID >= 80300));
foreach ($ours as $name => $outcome) echo "$name: ", explode(', this', $outcome)[0], "\n";

// A subclass is the script's own, so a closure can reach protected members through it.
class Own extends MyExt {}
echo Closure::bind(fn () => $this->version, new MyExt, Own::class)(), "\n";
?>
--EXPECT--
bool(true)
bool(true)
extra argument: C() expects exactly 0 arguments, 1 given
missing argument: C() expects exactly 1 argument, 0 given
null: C(): Passing null to parameter #1 ($p) of type string is deprecated
bind: Cannot bind closure to scope of internal class C
call: Cannot bind closure to scope of internal class C
1.0.1

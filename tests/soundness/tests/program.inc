<?php
// Writes a random program over the classes of some extensions. The same seed gives the same program.

final class Program
{
    private const VARIABLES = 8;
    /** The first so many variables are given only objects, each of one class. */
    private const OBJECTS = 4;
    private const PRELUDE = <<<'PHP'
        $v = array_fill(0, 8, null);
        $tally = ['calls' => 0, 'returned' => 0, 'collected' => 0];
        $fuel = 600;
        ini_set('fiber.stack_size', '16M'); // All the fuel may go into one recursion, which PHP 8.2 does not check.
        $is_main = true;
        function go(): bool { return $GLOBALS['fuel']-- > 0; }
        function tally(string $what, int $count = 1): void { $GLOBALS['tally'][$what] += $count; }
        class Mortal { function __construct(public $held, private $last) {} function __destruct() { ($this->last)(); } }

        PHP;

    /** @var list<ReflectionClass> */
    private array $classes = [];
    private array $methods = [];
    private array $properties = [];
    private array $subclasses = [];

    public function __construct(int $seed, string ...$extensions)
    {
        mt_srand($seed);
        $all = array_merge(...array_map(fn ($name) => array_values((new ReflectionExtension($name))->getClasses()), $extensions));
        $all = array_filter($all, fn ($class) => !$class->isInterface() && !$class->isAbstract());
        // A few classes at a time, so that they meet each other often.
        shuffle($all);
        foreach ($this->classes = array_slice($all, 0, self::OBJECTS) as $class) {
            $own = fn ($member) => in_array($member->getDeclaringClass()->getExtensionName(), $extensions);
            $this->methods[$class->name] = array_values(array_filter($class->getMethods(ReflectionMethod::IS_PUBLIC), $own));
            $this->properties[$class->name] = array_values(array_filter($class->getProperties(ReflectionProperty::IS_PUBLIC), $own));
        }
    }

    public function source(): string
    {
        $source = self::PRELUDE;
        foreach ($this->classes as $index => $class) {
            if ($class->isFinal() || $class->getModifiers() & 65536) continue;
            $hooks = array_filter(['__destruct', '__clone'], fn ($name) => !$class->hasMethod($name) && mt_rand(0, 1));
            $hooks = array_map(fn ($name) => "function $name() { global \$v; {$this->block(1, 2)} }", $hooks);
            $source .= "class Sub$index extends \\$class->name { public \$held; " . implode(' ', $hooks) . " }\n";
            $this->subclasses[$class->name] = "Sub$index";
        }
        // A constructor may need another of the objects, or refuse its arguments.
        for ($i = 0; $i < 3 * self::OBJECTS; $i++) {
            $index = $i % self::OBJECTS;
            $source .= "try { \$v[$index] ??= {$this->construction($index, 2)}; } catch (Throwable) {}\n";
        }
        return $source . $this->block(50, 2);
    }

    private function block(int $count, int $depth): string
    {
        $statements = array_map(fn () => "if (go()) try { {$this->statement($depth - 1)} } catch (Throwable) {}", range(1, $count));
        return implode($count > 9 ? "\n" : ' ', $statements);
    }

    private function statement(int $depth): string
    {
        // $o is an object's variable, $a is usually that, and $b is one that can hold anything.
        $o = '$v[' . ($i = mt_rand(0, self::OBJECTS - 1)) . ']';
        [$a, $b] = [mt_rand(0, 2) ? $o : $this->scratch(), $this->scratch()];
        $property = self::pick([null, ...$this->properties[$this->classes[$i]->name], ...$this->properties[$this->classes[$i]->name]]);
        $name = $property->name ?? 'held';
        $simple = [
            fn () => "$o = {$this->construction($i, $depth)};",
            fn () => "$b = {$this->construction($i, $depth)};",
            ...array_fill(0, 10, fn () => $this->call($i, $o, $depth)),
            fn () => "if ($b instanceof \\{$this->classes[$i]->name}) { {$this->call($i, $b, $depth)} }",
            ...array_fill(0, 2, fn () => $this->cycle($i, $depth)),
            fn () => "$b = clone $a;",
            fn () => "$o = clone $o;",
            fn () => "$b = unserialize(serialize($a));",
            fn () => "$b = null;",
            fn () => "$b = $a;",
            fn () => "$b = [&{$this->scratch()}, $a];",
            fn () => "{$a}->$name = {$this->value($property?->getType(), $depth)};",
            fn () => "{$a}->$name = {$this->value(null, $depth)};",
            // Without the copy, PHP itself frees an object that is coerced to a string for its own property.
            fn () => "\$copy = $a; try { \$copy->$name = &$b; } finally { unset(\$copy); }",
            fn () => "$b = &{$a}->$name;",
            fn () => "$b = {$a}->$name;",
            fn () => "unset({$a}->$name);",
            fn () => "is_object($a) and $a == {$this->variable()};",
            fn () => "is_object($a) and {$a}[{$this->value('int', 0)}] = {$this->value(null, $depth)};",
            fn () => "is_object($a) and $b = {$a}[{$this->value('int', 0)}];",
            fn () => "if (is_object($a)) unset({$a}[{$this->value('int', 0)}]);",
            fn () => "is_object($a) and $b = $a " . self::pick(['+', '*', '-']) . " {$this->value(null, 0)};",
            fn () => "tally('collected', gc_collect_cycles());",
            fn () => "$b = WeakReference::create($a);",
            // PHP itself frees an object that a destructor takes from a weak reference during a collection.
            fn () => "isset(\$is_main) and $b instanceof WeakReference and {$this->scratch()} = {$b}->get();",
            fn () => "\$map = new WeakMap; \$map[$a] = $b; $b = \$map; unset(\$map);",
            fn () => self::pick(['var_dump', 'print_r', 'json_encode', 'get_object_vars', 'count', 'strval']) . "($a);",
            fn () => "$b = (array) $a;",
            fn () => "hz_stash($a); $b = hz_stashed();",
            fn () => 'Fiber::getCurrent() and Fiber::suspend();',
            fn () => "$b instanceof Fiber and {$b}->resume();",
            fn () => 'throw new Exception;',
        ];
        $nested = $depth < 0 ? [] : [
            fn () => "$b = new Fiber({$this->closure($depth)}); {$b}->start();",
            fn () => "$b = new Mortal($a, {$this->closure($depth)});",
            fn () => "foreach ($a as $b) { {$this->block(2, $depth)} if (!go() || \$GLOBALS['fuel'] % 4 === 0) break; }",
            fn () => "hz_walk(['x'], {$this->closure($depth)});",
        ];
        return self::pick([...$simple, ...$nested])();
    }

    /** An expression that makes an object for the variable with that index. */
    private function construction(int $index, int $depth): string
    {
        $class = $this->classes[$index];
        $name = mt_rand(0, 2) ? "\\$class->name" : $this->subclasses[$class->name] ?? "\\$class->name";
        return match (true) {
            $class->isEnum() => "$name::cases()[0]",
            !mt_rand(0, 14) => "(new ReflectionClass($name::class))->newInstanceWithoutConstructor()",
            default => "new $name({$this->arguments($class->getConstructor(), $depth)})",
        };
    }

    private function call(int $index, string $receiver, int $depth): string
    {
        $methods = $this->methods[$this->classes[$index]->name];
        if (!$methods) return "$receiver = {$this->construction($index, $depth)};";
        $method = self::pick($methods);
        // PHP's InternalIterator hides its object from the collector, so a cycle through one is reported as a leak.
        if ($method->name === 'getIterator') return "{$this->scratch()} = iterator_to_array(new LimitIterator({$receiver}->getIterator(), 0, 3));";
        $call = (mt_rand(0, 3) ? '' : "{$this->scratch()} = ") . "{$receiver}->$method->name({$this->arguments($method, $depth)});";
        return "tally('calls'); $call tally('returned');";
    }

    /** Makes an object hold what holds it, in each way that its class allows, then lets go of both and collects. */
    private function cycle(int $index, int $depth): string
    {
        $class = $this->classes[$index];
        $links = ['$ring->members[0]->held = $ring;', '$ring->members[0][0] = $ring;'];
        foreach ($this->properties[$class->name] as $property) $links[] = "\$ring->members[0]->$property->name = \$ring;";
        foreach ($this->methods[$class->name] as $method) {
            $arguments = $this->arguments($method, min($depth, 0));
            $arguments = preg_replace(['/(^|, )\$v\[\d\](?=,|$)/', '/\.\.\.\$arguments\)/'], ['$1$ring', '$0 use ($ring)'], $arguments, 1);
            mt_rand(0, 1) or $links[] = "\$ring->members[0]->$method->name($arguments);";
        }
        $last = $depth < 0 ? 'null' : "new Mortal({$this->variable()}, {$this->closure($depth)})";
        return "\$ring = new stdClass; \$ring->members = [{$this->construction($index, $depth)}, \$ring, " . self::pick([$last, 'null']) . ']; '
            . implode(' ', array_map(fn ($link) => "try { $link } catch (Throwable) {}", $links))
            . " {$this->scratch()} = WeakReference::create(\$ring->members[0]); unset(\$ring); tally('collected', gc_collect_cycles());";
    }

    private function arguments(?ReflectionMethod $method, int $depth): string
    {
        $argument = fn ($parameter) => $parameter->isPassedByReference() ? $this->scratch() : $this->value($parameter->getType(), $depth);
        return implode(', ', array_map($argument, $method?->getParameters() ?? []));
    }

    private function value(?string $type, int $depth): string
    {
        $type = self::pick(explode('|', ltrim($type ?? 'mixed', '?')));
        return match ($type === 'mixed' ? self::pick(['int', 'string', 'array', 'callable', 'object', 'object', 'object']) : $type) {
            'int' => mt_rand(0, 4),
            'float' => '1.5',
            'bool' => self::pick(['true', 'false', 'false']),
            'string' => "str_repeat('" . mt_rand(1, 3) . "', \$GLOBALS['fuel'] & 1 | 2)",
            'array', 'iterable' => "[{$this->variable()}, 1]",
            'callable' => $depth < 0 ? 'fn () => 1' : $this->closure($depth),
            default => $this->instance($type),
        };
    }

    /** Usually, a variable whose class fits. */
    private function instance(string $type): string
    {
        $fitting = array_keys(array_filter($this->classes, fn ($class) => $type === 'object' || is_a($class->name, $type, true)));
        return $fitting && mt_rand(0, 7) ? '$v[' . self::pick($fitting) . ']' : $this->variable();
    }

    private function closure(int $depth): string
    {
        return "function (...\$arguments) { global \$v; {$this->block(mt_rand(1, 3), $depth)} return {$this->value(null, -1)}; }";
    }

    private function variable(): string
    {
        return '$v[' . mt_rand(0, self::VARIABLES - 1) . ']';
    }

    private function scratch(): string
    {
        return '$v[' . mt_rand(self::OBJECTS, self::VARIABLES - 1) . ']';
    }

    private static function pick(array $choices): mixed
    {
        return $choices[array_rand($choices)];
    }
}

// Usage: php program.inc EXTENSION FIRST_SEED [print]. Each request of the process takes the next seed.
$seed = $argv[2] + sn_next_case();
fwrite(STDOUT, "\n> seed $seed, " . hz_live_guards() . " guards left\n");
$source = (new Program($seed, 'hz', $argv[1]))->source();
isset($argv[3]) and exit("<?php\n$source\n");
ob_start(fn () => '', 4096);
eval($source);
fwrite(STDOUT, "\n> ran " . implode(' ', $tally) . "\n");

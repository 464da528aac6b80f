<?php
// Writes a random program over the classes of some extensions. The same seed gives the same program.

final class Program
{
    private const VARIABLES = 6;
    private const PRELUDE = <<<'PHP'
        $v = array_fill(0, 6, null);
        $fuel = 600;
        function go(): bool { return $GLOBALS['fuel']-- > 0; }
        class Mortal { function __construct(public $held, private $last) {} function __destruct() { ($this->last)(); } }

        PHP;

    /** @var list<ReflectionClass> */
    private array $classes = [];
    private array $methods = [];
    private array $properties = ['held'];
    private array $subclasses = [];
    /** What each variable was last given, as far as the text shows. */
    private array $likely = [];

    public function __construct(int $seed, string ...$extensions)
    {
        mt_srand($seed);
        $all = array_merge(...array_map(fn ($name) => array_values((new ReflectionExtension($name))->getClasses()), $extensions));
        $all = array_filter($all, fn ($class) => !$class->isInterface() && !$class->isAbstract());
        // A few classes at a time, so that they meet each other often.
        shuffle($all);
        foreach ($this->classes = array_slice($all, 0, 4) as $class) {
            $own = fn ($member) => in_array($member->getDeclaringClass()->getExtensionName(), $extensions);
            $this->methods[$class->name] = array_values(array_filter($class->getMethods(ReflectionMethod::IS_PUBLIC), $own));
            array_push($this->properties, ...array_column(array_filter($class->getProperties(), $own), 'name'));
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
        for ($i = 0; $i < self::VARIABLES; $i++) $source .= "try { {$this->construction($i, 2)} } catch (Throwable) {}\n";
        return $source . $this->block(50, 2);
    }

    private function block(int $count, int $depth): string
    {
        $statements = array_map(fn () => "if (go()) try { {$this->statement($depth - 1)} } catch (Throwable) {}", range(1, $count));
        return implode($count > 9 ? "\n" : ' ', $statements);
    }

    private function statement(int $depth): string
    {
        [$i, $a, $b] = [$index = mt_rand(0, self::VARIABLES - 1), "\$v[$index]", $this->variable()];
        $name = self::pick($this->properties);
        $simple = [
            fn () => $this->construction($i, $depth), fn () => $this->construction($i, $depth),
            ...array_fill(0, 8, fn () => $this->call($i, $depth)),
            fn () => "$b = clone $a;",
            fn () => "$b = unserialize(serialize($a));",
            fn () => "$a = null;",
            fn () => "$a = $b;",
            fn () => "$a = [&$b, $a];",
            fn () => "{$a}->$name = {$this->value(null, $depth)};",
            fn () => "{$a}->$name = &$b;",
            fn () => "$b = &{$a}->$name;",
            fn () => "$b = {$a}->$name;",
            fn () => "unset({$a}->$name);",
            fn () => "is_object($a) and {$a}[{$this->value('int', 0)}] = {$this->value(null, $depth)};",
            fn () => "is_object($a) and $b = {$a}[{$this->value('int', 0)}];",
            fn () => "if (is_object($a)) unset({$a}[{$this->value('int', 0)}]);",
            fn () => "is_object($a) and $b = $a " . self::pick(['+', '*', '-']) . " {$this->value(null, 0)};",
            fn () => 'gc_collect_cycles();',
            fn () => "$b = WeakReference::create($a);",
            fn () => "$a instanceof WeakReference and $b = {$a}->get();",
            fn () => "\$map = new WeakMap; \$map[$a] = $b; $b = \$map; unset(\$map);",
            fn () => self::pick(['var_dump', 'print_r', 'json_encode', 'get_object_vars', 'count', 'strval']) . "($a);",
            fn () => "$b = (array) $a;",
            fn () => "hz_stash($a); $b = hz_stashed();",
            fn () => 'Fiber::getCurrent() and Fiber::suspend();',
            fn () => "$a instanceof Fiber and {$a}->resume();",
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

    private function construction(int $index, int $depth): string
    {
        $class = $this->likely[$index] = self::pick($this->classes);
        $name = mt_rand(0, 2) ? "\\$class->name" : $this->subclasses[$class->name] ?? "\\$class->name";
        return "\$v[$index] = " . match (true) {
            $class->isEnum() => "$name::cases()[0];",
            !mt_rand(0, 9) => "(new ReflectionClass($name::class))->newInstanceWithoutConstructor();",
            default => "new $name({$this->arguments($class->getConstructor(), $depth)});",
        };
    }

    private function call(int $index, int $depth): string
    {
        $methods = $this->methods[($this->likely[$index] ?? self::pick($this->classes))->name];
        if (!$methods) return $this->construction($index, $depth);
        $method = self::pick($methods);
        return (mt_rand(0, 3) ? '' : $this->variable() . ' = ') . "\$v[$index]->$method->name({$this->arguments($method, $depth)});";
    }

    private function arguments(?ReflectionMethod $method, int $depth): string
    {
        $argument = fn ($parameter) => $parameter->isPassedByReference() ? $this->variable() : $this->value($parameter->getType(), $depth);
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
            default => $this->variable(),
        };
    }

    private function closure(int $depth): string
    {
        return "function (...\$arguments) { global \$v; {$this->block(mt_rand(1, 3), $depth)} return {$this->value(null, -1)}; }";
    }

    private function variable(): string
    {
        return '$v[' . mt_rand(0, self::VARIABLES - 1) . ']';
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
fwrite(STDOUT, "\n> ran\n");

<?php
// One request of the failure matrix: one kind of call and one temperament, with the failure that $argv names.

class Magic implements SnRunnable
{
    function run(): void { trigger(); }
    static function start() { trigger(); }
    function __call($name, $arguments) { trigger(); }
    function __get($name) { trigger(); }
    function __set($name, $value) { trigger(); }
    function __isset($name) { trigger(); return true; }
    function __unset($name) { trigger(); }
    function __toString() { trigger(); return ''; }
}
class Overriding extends Magic { function run(): void {} }
class DoomedDate extends DateTime { function __destruct() { trigger(); } }
class Constructed { function __construct() { trigger(); } }
class Doomed { function __destruct() { trigger(); } }
class Lazy { const LAZY = Unloaded::VALUE; }
class Holder extends SnHolder
{
    function __get($name) { trigger(); return ''; }
    static function with(mixed $any): self { $holder = new self; $holder->any = $any; unset($holder->text); return $holder; }
}

class Bag extends SnBag
{
    public $kept;
    function __clone() { trigger(); }
    function __set($name, $value) { trigger(); }
    function offsetGet(mixed $offset): mixed { trigger(); return 1; }
    function offsetSet(mixed $offset, mixed $value): void { trigger(); }
    function offsetExists(mixed $offset): bool { trigger(); return true; }
    function offsetUnset(mixed $offset): void { trigger(); }
    function count(): int { trigger(); return 0; }
}
class Asked extends SnBag { function offsetExists(mixed $offset): bool { trigger(); return true; } }
class Dated extends SnDated { function __clone() { trigger(); } }

/** What Rust gets as the subject of each kind of call. Each leads to trigger(). */
function subjects(mixed &$variable): array
{
    return [
        'callable' => fn () => fn () => trigger(),
        'built-in callable' => fn () => (new ReflectionFunction('trigger'))->invoke(...),
        'trampoline' => fn () => [new Magic, 'absent'],
        'callable by reference' => fn () => fn (&$variable) => trigger(),
        'resolve callable' => fn () => 'Unloaded::start',
        'send' => fn () => new Magic,
        'send by run-time name' => fn () => new Magic,
        '__call' => fn () => new Magic,
        'static send' => fn () => 'Magic',
        'new' => fn () => 'Constructed',
        'function' => fn () => null,
        'parent send' => fn () => new Overriding,
        'proxy' => fn () => new Magic,
        'extern function' => fn () => null,
        'extern method' => fn () => new Magic,
        'include' => fn () => __DIR__ . '/trigger.inc',
        'eval' => fn () => null,
        'Rust closure' => fn () => 'trigger',
        'serde' => fn () => Holder::with(null),
        'date' => fn () => new DoomedDate,
        'autoload' => fn () => 'Unloaded',
        'class constant' => fn () => 'Lazy',
        'read property' => fn () => new Magic,
        'write property' => fn () => new Magic,
        'isset property' => fn () => new Magic,
        'unset property' => fn () => new Magic,
        'read Prop' => fn () => Holder::with(null),
        'compare Prop' => fn () => Holder::with(null),
        'clone Prop' => fn () => Holder::with(null),
        'write Prop' => fn () => Holder::with(new Doomed),
        'assign Prop' => fn () => Holder::with(new Doomed),
        'write static Prop' => function () { SnHolder::$shared = new Doomed; },
        'write reference' => function () use (&$variable) { $variable = new Doomed; },
        'iterate' => function () { yield 1; trigger(); yield 2; },
        'warn' => function () { set_error_handler(fn () => trigger()); },
        'echo' => function () { ob_start(function () { trigger(); return ''; }, 1); },
        'throw' => fn () => null,
        'remove element' => fn () => [new Doomed],
        'release' => fn () => new Doomed,
        'release array' => fn () => [[new Doomed], 'text'],
        'release held list' => fn () => new Doomed,
        'release held' => fn () => new Doomed,
    ];
}

/** Calls that the framework makes for the author, who cannot intervene. */
function implicit_calls(): array
{
    return [
        'coerce an object' => fn () => sn_coerce(new SnHolder, 1, new Magic),
        'coerce null' => function () { set_error_handler(fn () => trigger()); sn_coerce(new SnHolder, 1, null); },
        'free properties' => function () { Holder::with(new Doomed); },
        'free state' => function () { $doomed = new Doomed; $farewell = new SnFarewell(fn () => $doomed); unset($doomed, $farewell); },
        '__clone' => fn () => clone new Bag,
        '__clone under a built-in' => fn () => clone new Dated,
        'offsetGet' => fn () => (new Bag)[0],
        'offsetSet' => function () { $bag = new Bag; $bag[0] = 1; },
        'offsetExists' => fn () => isset((new Bag)[0]),
        'offsetExists for empty' => fn () => empty((new Asked)[0]),
        'offsetUnset' => function () { $bag = new Bag; unset($bag[0]); },
        'count' => fn () => count(new Bag),
        'displace an element' => function () { $bag = new SnBag; $bag[0] = new Doomed; $bag[0] = 1; },
        'step' => function () { $bag = new SnBag; $bag[0] = 'trigger'; foreach ($bag as $_); },
        'restore a property' => function () { $bag = new Bag; $bag->kept = new Doomed; $bag->__unserialize([null, ['kept' => 1]]); },
        'parent constructor' => function () { set_error_handler(fn () => trigger()); new SnDated(null); },
        'Drop' => function () { new SnFarewell('trigger'); },
    ];
}

function cases(): array
{
    $cases = array_map(fn ($kind) => [$kind, 'implicit'], array_keys(implicit_calls()));
    foreach (['passes it on', 'ignores it', 'retries', 'catches unwinding', 'calls while unwinding'] as $temperament) {
        foreach (subjects($unused) as $kind => $subject) $cases[] = [$kind, $temperament];
    }
    return $cases;
}

function trigger(): void
{
    global $failure, $events, $thrown;
    if ($events) return;
    $events[] = 'triggered';
    switch ($failure) {
        case 'fatal error': eval('function strlen() {}');
        case 'memory limit': ini_set('memory_limit', '8M'); $text = str_repeat('x', 9 << 20); while (true);
        case 'timeout':
            require __DIR__ . '/../../support/stack.inc';
            set_time_limit(1);
            // This is the timer's own signal, which saves waiting for it. Threaded builds have another timer.
            PHP_ZTS or exec('kill -PROF ' . getmypid());
            while (true) usleep(1000);
        case 'exit': exit;
        case 'exception': throw $thrown;
        case 'throwing error handler': set_error_handler(fn () => throw $thrown); $undefined++; return;
        default: Fiber::suspend(); $events[] = 'resumed';
    }
}

if (realpath($argv[0]) !== __FILE__) return;
[, $failure, $first, $step] = $argv;
[$kind, $temperament] = cases()[$first + $step * sn_next_case()];
[$events, $thrown, $before] = [[], new LogicException, sn_ledger()];
spl_autoload_register(function () { trigger(); eval('class Unloaded extends Exception { const VALUE = 1; static function start() {} }'); });
register_shutdown_function(function () use ($kind, $temperament, $before) {
    global $events;
    error_get_last() && error_get_last()['type'] & (E_ERROR | E_COMPILE_ERROR) and $events[] = 'fatal';
    fwrite(STDOUT, "\n> " . json_encode([$kind, $temperament, $before, implode(', ', $events)]) . "\n");
});

$run = function () use ($kind, $temperament, $thrown, &$events) {
    try {
        $temperament === 'implicit' ? implicit_calls()[$kind]() : sn_perform($kind, $temperament, subjects($variable)[$kind], $variable);
        $events[] = 'returned';
    } catch (Throwable $e) {
        while ($e !== $thrown && $e->getPrevious()) $e = $e->getPrevious();
        $events[] = $e === $thrown ? 'caught it' : 'caught ' . $e::class;
    }
};
if (str_starts_with($failure, 'fiber')) {
    $fiber = new Fiber($run);
    $fiber->start();
    // Rust runs on this stack too while the other is suspended.
    sn_allocate('list', 10);
    $failure === 'fiber switch' && $fiber->isSuspended() ? $fiber->resume() : $fiber = null;
} else {
    $run();
}
$events[] = 'ended';

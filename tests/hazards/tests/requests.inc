<?php
// The mix of requests for the soak tests: code, and a pattern for all that it prints.

const PROLOGUE = <<<'PHP'
    // Nothing may be left of an earlier request.
    hz_stashed() === null or print("stale stash ");
    $kept = new HzBox([new HzList(3), fn () => 1]);
    hz_stash($kept);
    PHP;

const REQUESTS = [
    'work' => ['$list = new HzList(100); $list->map(fn ($n) => $n * 2); echo $list->sum(), hz_guarded_alloc(2);', '10100xx'],
    'panic' => ['try { hz_panic("caught"); } catch (Error) { echo "ok"; }', 'ok'],
    'uncaught panic' => ['hz_guarded_call(fn () => hz_panic("uncaught"));', '\s*Fatal error: Uncaught Error: Rust panicked.*'],
    'fatal error' => [
        '$kept->get()[0]->map(fn () => hz_guarded_call(fn () => eval("function strlen() {}")));',
        '\s*Fatal error: Cannot redeclare.*',
    ],
    'exit' => ['hz_guarded_call(fn () => exit("bye"));', 'bye'],
    'memory limit' => ['ini_set("memory_limit", "4M"); hz_guarded_alloc(3 << 20);', '\s*Fatal error: Allowed memory size.*'],
    'cycle' => ['$o = new stdClass; $o->box = new HzBox($o); hz_stash($o); echo hz_stashed() === $o;', '1'],
    'panic at shutdown' => ['hz_stash(new HzBomb(false)); echo "ok";', 'ok(\s*Warning: Rust panicked.*)?'],
    'suspended fiber' => ['$f = new Fiber(fn () => hz_walk(["x"], Fiber::suspend(...))); $f->start(); echo "ok";', 'ok'],
];

function is_expected(string $kind, string $output): bool
{
    return (bool) preg_match('/^' . REQUESTS[$kind][1] . '$/s', $output);
}

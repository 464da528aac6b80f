<?php
require __DIR__ . '/requests.inc';
if (sn_next_case() === 0) {
    class Thrower { function run() { throw new Exception('first request'); } }
    sn_keep_for_good([new Thrower, str_repeat('x', 50)], [new Thrower, 'run']);
    $keeper = new SnKeeper([new Thrower]);
    $keeper->smuggleField();
    $cycle = new SnKeeper($GLOBALS['holder'] = new stdClass);
    $holder->cycle = $cycle;
    return;
}
// Takes the places that the first request's values had.
$filler = array_map(fn ($n) => new SnKeeper(str_repeat('y', 50)), range(1, 9));
foreach ([fn () => sn_use_kept('value'), fn () => sn_use_kept('callback'), fn () => sn_use_kept('error'), 'sn_smuggled_field',
    fn () => array_unique(sn_unstash())] as $use) {
    echo '> ';
    show($use);
}

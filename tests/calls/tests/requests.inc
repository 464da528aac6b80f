<?php
/** A script whose classes have the names, and likely the addresses, of another request's, but other members. */
function request_script(int $n): string
{
    $padding = str_repeat('x', $n % 3);
    [$property, $method] = $n % 2 ? ['public $before;', 'function before() {}'] : ['', ''];
    return "eval('namespace App; function ping() { return $n; } class Lazy { public \$n = $n; }');
        class Target { $property public \$x = $n; $method function ping() { return $n; } }
        class Classwide { static \$x = $n; const x = $n; static function ping() { return $n; } }
        define('x', $n);
        try { call_kept(); } catch (Exception) {}
        keep(fn () => print('stale $padding'));
        for (\$i = 0; \$i < 2; \$i++) {
            \$all = [ping(new Target), get_x(new Target), ping_static('Classwide'), get_static_x('Classwide'),
                class_constant_x('Classwide'), constant_x(), ping_function(), create_lazy()->n, many_kinds() ? adder($n)(0) : 0];
        }
        \$cycle = wrapping(function () use (&\$cycle) {});
        echo implode(',', array_unique(\$all));";
}

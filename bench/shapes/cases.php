<?php

class Stepper
{
    public function step(int $i): int { return $i + 1; }
    public static function twice(int $i): int { return $i * 2; }
}

const HOLES = '$a = range(1, 1500); foreach (range(0, 1499, 3) as $k) unset($a[$k]);';
const HASH = '$a = []; foreach (range(1, 1000) as $n) $a["k$n"] = $n;';
const WIDE = '$a = []; foreach (range(1, 60) as $n) $a["k$n"] = $n; $a += ["z" => 3, "y" => 2, "x" => 1];';
const COUNTER = 'if (!class_exists("Counter")) { class Counter extends CbCounter { public $label = "a"; } }';
const POINT = 'if (!class_exists("Point")) { class Point extends CbPoint { public int $x = 0; } }';

/** name => [set-up, the measured expression, what it gives the first time, iterations to count over] */
const CASES = [
    'named_args' => ['', 'cb_add(b: 2, a: $i)', '2', 20000],
    'omitted_arg' => ['', 'cb_five($i, 0.5, true, "abc")', '4.5', 20000],
    'int_for_float' => ['', 'cb_five($i, 1, false, "abc", null)', '4.0', 20000],
    'dynamic_call' => ['$f = "cb_add";', '$f($i, 2)', '2', 20000],
    'str_literal' => ['', 'cb_len("a literal of some ordinary length")', '33', 20000],
    'str_literal_accents' => ['', 'cb_len("déjà vu, naïve café")', '23', 20000],
    'str_fresh' => ['', 'cb_len("item $i")', '6', 20000],
    'str_64k' => ['$s = str_repeat("é-abcde", 8192);', 'cb_len($s)', '65536', 2000],
    'str_64k_fresh' => ['$s = str_repeat("abcdefgh", 8192);', 'cb_len($s . $i)', '65537', 50],
    'str_fresh_long' => ['', 'cb_len("an item of some ordinary length, $i")', '34', 20000],
    'str_fresh_accents' => ['', 'cb_len("déjà vu, naïve café $i")', '25', 20000],
    'str_64k_fresh_accents' => ['$s = str_repeat("é-abcde", 8192);', 'cb_len($s . $i)', '65537', 50],
    'str_return_64k' => ['$s = str_repeat("x", 65536);', 'strlen(cb_greet($s))', '65544', 50],
    'list_in_3' => ['$a = range(1, 3);', 'cb_sum($a)', '6', 20000],
    'list_in_100000' => ['$a = range(1, 100000);', 'cb_sum($a)', '5000050000', 5],
    'list_in_holes' => [HOLES, 'cb_sum($a)', 'array_sum($a)', 200],
    'hash_in_1000' => [HASH, 'cb_sum($a)', '500500', 200],
    'list_out_3' => ['', 'cb_range(3)', '[0, 1, 2]', 20000],
    'list_out_100000' => ['', 'count(cb_range(100000))', '100000', 5],
    'record_in_wide' => [WIDE, 'cb_pick($a)', '6', 20000],
    'record_in_decoded' => ['$a = json_decode(\'{"z":3,"x":1,"y":2}\', true);', 'cb_pick($a)', '6', 20000],
    'record_out_read' => ['', 'cb_record($i)["score"]', '0.0', 10000],
    'words_3' => ['$s = ucfirst("one two three");', 'cb_words($s)', '["One", "two", "three"]', 10000],
    'words_long' => ['$s = trim(str_repeat(str_repeat("x", 200) . " ", 100));', 'cb_words($s)', 'explode(" ", $s)', 200],
    'callback_1' => ['$a = [1]; $f = fn ($x) => $x * 2;', 'cb_map($f, $a)', '[2]', 10000],
    'callback_10000' => ['$a = range(1, 10000); $f = fn ($x) => $x * 2;', 'count(cb_map($f, $a))', '10000', 5],
    'callback_built_in' => ['$a = range(1, 100);', 'cb_map("abs", $a)', '$a', 200],
    'callback_method' => ['$a = range(1, 100); $f = [new Stepper, "step"];', 'cb_map($f, $a)', 'range(2, 101)', 200],
    'callback_static' => ['$a = [1, 2, 3];', 'cb_map("Stepper::twice", $a)', '[2, 4, 6]', 5000],
    'callback_strings' => ['$a = array_map(fn ($n) => "s$n", range(1, 100)); $f = fn ($s) => $s;', 'cb_map($f, $a)', '$a', 200],
    'callback_arrays' => ['$a = array_map(fn ($n) => [$n], range(1, 100)); $f = fn ($row) => $row[0];', 'cb_map($f, $a)', 'range(1, 100)', 200],
    'send_1' => ['$o = new Stepper;', 'cb_send($o, 1)', '1', 10000],
    'subclass_new' => [COUNTER, 'new Counter($i) instanceof CbCounter', 'true', 20000],
    'subclass_method' => [COUNTER . '$o = new Counter(4);', '$o->next()', '5', 20000],
    'subclass_prop' => [POINT . '$o = new Point;', '$o->bump()', '1', 20000],
    'wrong_type' => ['', 'try { cb_add("x", 1); } catch (TypeError $e) { $r = $e->getCode(); }', '0', 2000],
];

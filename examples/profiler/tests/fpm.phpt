--TEST--
Each request adds its own reports, also when opcache has the script
--SKIPIF--
<?php require __DIR__ . '/../../../tests/support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/profile.inc';
require __DIR__ . '/../../../tests/support/fpm.inc';

$files = ['stacks' => tempnam(sys_get_temp_dir(), 'report'), 'coverage' => tempnam(sys_get_temp_dir(), 'report')];
$fpm = new Fpm(['zend_extension=' . getenv('HOWDAH_EXTENSION'), ...opcache(), 'profiler.measure=calls', 'profiler.builtins=0',
    "profiler.stacks={$files['stacks']}", "profiler.coverage={$files['coverage']}"]);
$script = $fpm->script("function f() {\n echo 1;\n}\nif (\$_GET) {\n f();\n}");
foreach (['a', '', 'a'] as $query) $fpm->get($script, ['QUERY_STRING' => $query]);
foreach ($files as $file) {
    echo strtr(file_get_contents($file), [$script => 'main', "\n" => ' ']), "|\n";
    unlink($file);
}
?>
--EXPECT--
main 1 main;f 1 main 1 main 1 main;f 1 |
SF:main DA:2,1 DA:4,1 DA:5,1 LF:3 LH:3 end_of_record SF:main DA:2,0 DA:4,1 DA:5,0 LF:3 LH:1 end_of_record SF:main DA:2,1 DA:4,1 DA:5,1 LF:3 LH:3 end_of_record |

--TEST--
A sensitive argument stays out of the trace
--SKIPIF--
<?php if (PHP_VERSION_ID < 80200) die('skip needs SensitiveParameter'); ?>
--INI--
zend.exception_ignore_args=0
--FILE--
<?php
require __DIR__ . '/show.inc';
foreach ([fn () => sig_login('ann', 'secret'), fn () => (new SigLegacyChild)->unlock('a', 'b')] as $call) {
    try {
        $call();
    } catch (Exception $e) {
        show(fn () => array_map(fn ($argument) => is_object($argument) ? $argument::class : $argument, $e->getTrace()[0]['args']));
    }
}
show(fn () => (new ReflectionParameter('sig_login', 'password'))->getAttributes()[0]->getName());
?>
--EXPECT--
["ann","SensitiveParameterValue"]
["SensitiveParameterValue","SensitiveParameterValue"]
"SensitiveParameter"

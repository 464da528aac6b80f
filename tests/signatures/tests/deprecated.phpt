--TEST--
A deprecated function reads as a built-in one does in this version
--FILE--
<?php
require __DIR__ . '/show.inc';
$messages = [];
set_error_handler(function (int $level, string $message) use (&$messages) { $messages[] = [$level, $message]; });
show(fn () => [sig_old(), sig_older(), (new SigLegacyChild)->title()]);
$explains = PHP_VERSION_ID >= 80400;
show(fn () => $messages === [
    [E_DEPRECATED, 'Function sig_old() is deprecated'],
    [E_DEPRECATED, 'Function sig_older() is deprecated' . ($explains ? ' since 1.2.0, use sig_new() instead' : '')],
    [E_DEPRECATED, 'Method SigLegacy::title() is deprecated' . ($explains ? ', use name() instead' : '')],
] ?: $messages);
$function = new ReflectionFunction('sig_older');
show(fn () => [$function->isDeprecated(), count($function->getAttributes('Deprecated')) === (int) $explains]);
?>
--EXPECT--
[1,2,"title"]
true
[true,true]

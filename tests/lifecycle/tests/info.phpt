--TEST--
The phpinfo() section has the version, the rows and the settings
--INI--
lifecycle.label=<b>&
--FILE--
<?php
(new ReflectionExtension('lifecycle'))->info();
?>
--EXPECT--
TBD

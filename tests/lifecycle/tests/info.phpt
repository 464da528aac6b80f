--TEST--
The phpinfo() section has the version, the rows and the settings
--INI--
lifecycle.label=<b>&
--FILE--
<?php
(new ReflectionExtension('lifecycle'))->info();
?>
--EXPECTF--
lifecycle

lifecycle support => enabled
Version => %s
<Label> => <b>&

Directive => Local Value => Master Value
lifecycle.enabled => On => On
lifecycle.offset => 0 => 0
lifecycle.workers => 4 => 4
lifecycle.cache_size => 64M => 64M
lifecycle.ratio => 0.5 => 0.5
lifecycle.label => <b>& => <b>&
lifecycle.mode => read_only => read_only
lifecycle.log.path => no value => no value
lifecycle.level => 0 => 0
other.count => 0 => 0

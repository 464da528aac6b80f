--TEST--
Warnings, notices, deprecations and output
--FILE--
<?php
require __DIR__ . '/show.inc';
show(fn () => sig_diagnose("100%s \xff"));
show(fn () => @sig_diagnose('') && error_get_last());
set_error_handler(fn (int $level, string $message) => throw new ErrorException($message));
show(fn () => sig_diagnose('stop'));

ob_start();
sig_echo("a\0\xff");
echo visible(ob_get_clean()), "\n";

set_error_handler(fn () => exit("exit in the handler\n"));
sig_diagnose('stop');
echo "not reached\n";
?>
--EXPECT--
Warning: sig_diagnose(): 100%s \377
Notice: sig_diagnose(): 100%s \377
Deprecated: sig_diagnose(): 100%s \377
Warning: 100%s \377
"went on"
Warning: sig_diagnose(): 
Notice: sig_diagnose(): 
Deprecated: sig_diagnose(): 
Warning: 
false
ErrorException: sig_diagnose(): stop
a\000\377 is 3 bytes\n
exit in the handler

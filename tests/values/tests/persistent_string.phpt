--TEST--
A string that outlives the request can be put in values, dropped, and changed by PHP
--FILE--
<?php
for ($i = 0; $i < 3; $i++) {
    $text = v_persistent();
    $text[0] = 'P';
    $text .= $i;
    echo $text, ' ', v_persistent(), "\n";
}
?>
--EXPECT--
Persistent0 persistent
Persistent1 persistent
Persistent2 persistent

<?php
var_dump(class_exists('HzList'), dl('libhz.so'), dl('libmyext.so'));
class Mine extends MyExt {}
$list = new HzList(4);
hz_stash($kept = new HzBox([$list, new Mine]));
try {
    hz_panic('loaded late');
} catch (Error) {
    echo $list->sum(), ' ', hz_stashed()->get()[1]->version(), ' ', MyExt::created(), ' ', MyExt::$author, ' ', hz_live_guards(), "\n";
}

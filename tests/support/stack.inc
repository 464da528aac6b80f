<?php
// Grows the native stack ahead of a signal. Valgrind does not grow it for a handler that has SA_ONSTACK, as PHP's do.
unserialize(str_repeat('a:1:{i:0;', 1000) . 'N;' . str_repeat('}', 1000));

<?php
trigger();

here = qualify('.')
say left(here, 1) (qualify('f') == here'/f') /* expect: / 1 */
say qualify('no/./such/../file') == here'/no/file' /* expect: 1 */
say qualify('/') qualify('/../no-such-file') /* expect: / /no-such-file */

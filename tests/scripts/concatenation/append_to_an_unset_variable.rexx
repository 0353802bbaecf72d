s = s 'x'; say s /* expect: S x */
t = t || t; say t /* expect: TT */

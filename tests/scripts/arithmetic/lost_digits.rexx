signal on lostdigits
say 1234567890000 + 0
say 1 / 3
say 2 * '1.2345678901'
say 'not reached'
lostdigits:
say condition('C') condition('D')

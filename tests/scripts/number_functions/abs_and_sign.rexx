say abs(-7) abs(' -0.307') abs(-0.0) abs(-1234567895)
say sign(-0.1) sign('0.0') sign('1e-999')
numeric digits 30
say abs(-1 / 3) sign(-1 / 3)

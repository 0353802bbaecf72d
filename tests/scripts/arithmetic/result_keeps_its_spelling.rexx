numeric digits 30
long = 2 ** 90
numeric form engineering
small = 1e-10 + 0
numeric digits 5
numeric form scientific
say long length(long) small
say long + 0 small + 0

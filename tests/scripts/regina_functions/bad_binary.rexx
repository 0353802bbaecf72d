say b2c('102') /* expect error: 40.24 */

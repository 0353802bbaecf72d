say abbrev('Print', 'Pri') /* expect: 1 */
say abbrev('Print', 'pri') /* expect: 0 */
say abbrev('Print', 'Pri', 4) /* expect: 0 */
say abbrev('Print', 'Printer') /* expect: 0 */
say abbrev('Print', '') /* expect: 1 */
say abbrev('Print', '', 1) /* expect: 0 */
say abbrev(12345, 12) /* expect: 1 */

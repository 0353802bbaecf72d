# The same report as report.rexx.
$5 != "" {
    if (hits[$5]++ == 0) status[++statuses] = $5
    if (sent[$1] == 0) name[++hosts] = $1
    sent[$1] += $6
}
END {
    for (n = 1; n <= statuses; n++) printf "%s %.0f\n", status[n], hits[status[n]]
    for (n = 1; n <= hosts; n++) printf "%s %.0f\n", name[n], sent[name[n]]
}

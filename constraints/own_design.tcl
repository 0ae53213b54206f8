# Builds a user's own design as tictactoe.bit, with three reports.
# `tictactoe build --design` runs it in a temporary folder, with a copy of the sources.
# It fails, and leaves no tictactoe.bit, unless the design meets its timing or ignore_timing is set.

cd [file dirname [info script]]

puts "STAGE: synthesis"
# This reads the files, and sets top, include_folders, parameters and ignore_timing.
source design.tcl
set options [list -top $top -part xc7a35tcpg236-1 -include_dirs $include_folders]
foreach parameter $parameters {
    lappend options -generic $parameter
}
synth_design {*}$options

# The board's clock is on W5, at 100 MHz, whatever the XDC says. Without this nothing is timed.
foreach port [get_ports -quiet -filter {PACKAGE_PIN == W5}] {
    set clocks [get_clocks -quiet -of_objects [get_ports $port]]
    if {[llength $clocks] == 0 || [get_property PERIOD [lindex $clocks 0]] != 10} {
        create_clock -name board_clock -period 10 [get_ports $port]
    }
}

puts "STAGE: placement"
opt_design
place_design
phys_opt_design

puts "STAGE: routing"
route_design

puts "STAGE: timing check"
report_utilization -file utilization.rpt
report_timing_summary -file timing.rpt
report_drc -file drc.rpt

# A design with no path from one register to another has no slack, and that is no fault.
foreach {check delay_type} {setup max hold min} {
    foreach path [get_timing_paths -quiet -delay_type $delay_type] {
        set slack [get_property SLACK $path]
        if {![string is double -strict $slack] || $slack == Inf} continue
        puts "SLACK: $check $slack ns"
        if {$slack >= 0} continue
        set problem "timing is not met: the $check slack is $slack ns; see timing.rpt"
        if {!$ignore_timing} {
            error "ERROR: $problem"
        }
        puts "CRITICAL WARNING: $problem"
    }
}

puts "STAGE: bitstream"
write_bitstream -force tictactoe_unfinished.bit
file rename tictactoe_unfinished.bit tictactoe.bit

# Written by tictactoe. Checksum 569dbc8a. The next export replaces this file.
#
# Builds tictactoe.bit and three reports, next to this script:
#     vivado -mode batch -source build.tcl
# It fails, and leaves no tictactoe.bit, unless the design meets its timing.

cd [file dirname [info script]]

# Set an earlier bitstream aside, so that it cannot be taken for this one.
if {[file exists tictactoe.bit]} {
    file rename -force tictactoe.bit tictactoe.old.bit
}

puts "STAGE: synthesis"
read_verilog tictactoe.v
read_xdc basys3.xdc
synth_design -top tictactoe -part xc7a35tcpg236-1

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

# Vivado would write a bitstream even when timing fails, or when nothing was timed.
foreach {check delay_type} {setup max hold min} {
    set paths [get_timing_paths -delay_type $delay_type]
    if {[llength $paths] == 0} {
        error "ERROR: there are no timing paths; check that basys3.xdc constrains the clock"
    }
    set slack [get_property SLACK [lindex $paths 0]]
    if {![string is double -strict $slack] || $slack == Inf} {
        error "ERROR: the timing paths have no slack figure; is the clock constrained?"
    }
    puts "SLACK: $check $slack ns"
    if {$slack < 0} {
        error "ERROR: timing is not met: the $check slack is $slack ns; see timing.rpt"
    }
}

puts "STAGE: bitstream"
# Only a finished bitstream gets the real name.
write_bitstream -force tictactoe_unfinished.bit
file rename tictactoe_unfinished.bit tictactoe.bit
puts "Built [file join [pwd] tictactoe.bit]"

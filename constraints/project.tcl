# Written by tictactoe. Checksum 75b5aa8d. The next export replaces this file.
#
# Makes a project for the Vivado GUI in the folder "project" next to this script, or opens the
# one that is already there:
#     vivado -source project.tcl
# The project refers to the exported files, so it follows each new export.

cd [file dirname [info script]]

if {[file exists project/tictactoe.xpr]} {
    open_project project/tictactoe.xpr
} else {
    create_project tictactoe project -part xc7a35tcpg236-1
    add_files tictactoe.v
    add_files -fileset constrs_1 basys3.xdc
    set_property top tictactoe [current_fileset]
    update_compile_order -fileset sources_1
}

# For Run Simulation, which would otherwise stop after 1 us. An older project gets this too.
if {[file exists tictactoe_tb.v] && [llength [get_files -quiet */tictactoe_tb.v]] == 0} {
    add_files -fileset sim_1 tictactoe_tb.v
    set_property top tictactoe_tb [get_filesets sim_1]
    set_property -name xsim.simulate.runtime -value all -objects [get_filesets sim_1]
    update_compile_order -fileset sim_1
}

# Written by tictactoe. Checksum 7e143a28. The next export replaces this file.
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

# Loads the tictactoe.bit next to this script into a Basys 3, or writes it to the board's flash:
#     vivado -mode batch -source flash.tcl
#     vivado -mode batch -source flash.tcl -tclargs permanent
# With several boards, add `serial ID` to the -tclargs.
# `tictactoe flash` runs it in a temporary folder, with a copy of the bitstream.

cd [file dirname [info script]]

# Newer boards have the Macronix chip, which Vivado 2019 knows by the second name. Older boards have
# the third.
set flash_chips {mx25l3273f-spi-x1_x2_x4 mx25l3233f-spi-x1_x2_x4 s25fl032p-spi-x1_x2_x4}

# Vivado's name for a cable ends with its serial number and the letter of its JTAG channel, A.
proc choose_board {serial} {
    set cables [get_hw_targets -quiet]
    foreach cable $cables {
        set name [lindex [split $cable /] end]
        if {[string equal -nocase $name $serial] || [string equal -nocase $name ${serial}A]} {
            current_hw_target $cable
            return
        }
    }
    error "ERROR: no board was found with the serial number $serial; Vivado sees: $cables"
}

proc find_fpga {serial} {
    # The command has had this name since 2019.2.
    if {[llength [info commands open_hw_manager]]} {
        open_hw_manager
    } else {
        open_hw
    }
    connect_hw_server
    if {$serial ne ""} {
        choose_board $serial
    }
    if {[catch {open_hw_target} reason]} {
        error "ERROR: no board was found: $reason"
    }
    set fpga [lindex [get_hw_devices -quiet xc7a35t*] 0]
    if {$fpga eq ""} {
        error "ERROR: the board that answered is not a Basys 3: it has no xc7a35t"
    }
    current_hw_device $fpga
    refresh_hw_device -update_hw_probes false $fpga
    return $fpga
}

# The interface must match the bitstream's: one bit wide with our XDC, four bits with some others.
proc make_flash_image {} {
    set options {-force -format mcs -size 4 -loadbit "up 0x0 tictactoe.bit"}
    if {[catch {write_cfgmem {*}$options -interface SPIx1 tictactoe.mcs}]} {
        write_cfgmem {*}$options -interface SPIx4 tictactoe.mcs
    }
}

# Returns whether it worked. Vivado reads the chip's identity, and refuses the wrong chip.
proc write_flash {fpga chip} {
    set part [lindex [get_cfgmem_parts -quiet $chip] 0]
    if {$part eq ""} {
        return 0
    }
    create_hw_cfgmem -hw_device $fpga $part
    set flash [get_property PROGRAM.HW_CFGMEM $fpga]
    set_property PROGRAM.FILES [list tictactoe.mcs] $flash
    set_property PROGRAM.ADDRESS_RANGE use_file $flash
    set_property PROGRAM.BLANK_CHECK 0 $flash
    set_property PROGRAM.ERASE 1 $flash
    set_property PROGRAM.CFG_PROGRAM 1 $flash
    set_property PROGRAM.VERIFY 1 $flash

    # The cable reaches the flash only through the FPGA, so Vivado's bridge design goes in first.
    create_hw_bitstream -hw_device $fpga [get_property PROGRAM.HW_CFGMEM_BITFILE $fpga]
    program_hw_devices $fpga
    refresh_hw_device $fpga
    if {[catch {program_hw_cfgmem $flash} reason]} {
        puts $reason
        delete_hw_cfgmem $flash
        return 0
    }
    return 1
}

set arguments [expr {[info exists argv] ? $argv : {}}]
set serial ""
set position [lsearch -exact $arguments serial]
if {$position >= 0} {
    set serial [lindex $arguments $position+1]
    set arguments [lreplace $arguments $position $position+1]
}

puts "STAGE: finding the board"
set fpga [find_fpga $serial]

if {"permanent" in $arguments} {
    make_flash_image
    set written 0
    foreach chip $flash_chips {
        puts "STAGE: writing the flash as $chip"
        set written [write_flash $fpga $chip]
        if {$written} break
    }
    if {!$written} {
        error "ERROR: the flash could not be written as [join $flash_chips { or }]"
    }
} else {
    puts "STAGE: loading"
    set_property PROGRAM.FILE tictactoe.bit $fpga
    program_hw_devices $fpga
}

close_hw_target
puts "FINISHED"

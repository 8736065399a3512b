package draw

import "bout"

func send(line string) {
	bout.Log(line)
}

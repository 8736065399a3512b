module bout

go 1.24

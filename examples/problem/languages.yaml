# problemtools reads this file beside a package. Its default for Python is PyPy, which may be missing.
python3:
    name: 'Python 3'
    compile: 'python3 -m py_compile {files}'
    run: 'python3 "{mainfile}"'

from gvd_quiz.cli import main

main()

salvo_test(workbench salvo_workbench)

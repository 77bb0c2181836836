import { strayWord } from '../../server/src/core/rules/syntax/stray-word';
import { testRule } from './tester';

testRule(strayWord, {
  quiet: {
    'an application without an ending': 'spark-submit --class a.B build/app input',
    'an application that is given a jar': 'spark-submit --jars a.jar app.jar plugin.jar',
    'a zip': 'spark-submit --class a.B app.zip other.jar',
    'after words that cannot be seen': 'spark-submit $APP daily report.py',
  },
  reports: {
    'a second setting behind one --conf': {
      text: 'spark-submit --conf spark.my.a=1 «spark.my.b»=2 --queue etl app.py',
      message: 'This setting has no --conf of its own, so it is taken for the application. Spark loses --queue.',
      fixed: 'spark-submit --conf spark.my.a=1 --conf spark.my.b=2 --queue etl app.py',
    },
    'a name with spaces': {
      text: 'spark-submit --name Daily «sales» report app.py',
      fixed: 'spark-submit --name "Daily sales report" app.py',
    },
    'a flag without dashes': { text: 'spark-submit «master» yarn --num-executors 2 app.py', fixed: null },
    'a list without commas': {
      text: 'spark-submit --jars a.jar «b.jar» --class a.B app.jar',
      fixed: 'spark-submit --jars a.jar,b.jar --class a.B app.jar',
    },
    'a unit on its own': {
      text: 'spark-submit --driver-memory 4 «g» app.py',
      fixed: 'spark-submit --driver-memory 4g app.py',
    },
    'lines that were joined': {
      text: 'spark-submit --name n «\\ »--queue etl \\ app.py',
      fixed: 'spark-submit --name n --queue etl app.py',
    },
    'the continuation of a Windows batch file': {
      text: 'spark-submit --name n «^»\n  app.py',
      fixed: 'spark-submit --name n \\\n  app.py',
    },
    'an empty word': { text: 'spark-submit «""» --master yarn app.py', message: /empty/ },
  },
});
